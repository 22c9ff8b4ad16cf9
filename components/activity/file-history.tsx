"use client";

import { useState } from "react";
import { useCall } from "@/components/data/use-call";
import { Age } from "@/components/ui/format";
import { Badge, Empty, Pending } from "@/components/ui/states";
import { AUTHORS } from "./actions";
import { ChangeDiffs } from "./change-diffs";
import { Coverage } from "./coverage";
import { Disclosure, Pager, Summary } from "./row-parts";

/** The History tab of a note, an index or an instruction file. */
export function FileHistory({ realFile }: { realFile: string }) {
  const [page, setPage] = useState(1);
  const [chosen, choose] = useState<string>();
  const { data, error } = useCall("activity", { file: realFile, page });
  if (!data) return <Pending error={error} />;
  const openId = chosen ?? data.rows[0]?.id;
  return (
    <div className="flex flex-col gap-3">
      {data.total ? (
        <ul aria-label="Changes to this file" className="divide-y">
          {data.rows.map((row) => (
            <li key={row.id} className="flex flex-col gap-1 py-1.5">
              <Disclosure isOpen={row.id === openId} onClick={() => choose(row.id === openId ? "" : row.id)}>
                <Summary row={row} />
                <span className="text-muted">
                  {AUTHORS[row.by]}, <Age ms={Date.parse(row.at)} />
                </span>
                {row.undoneBy && <Badge>Undone</Badge>}
              </Disclosure>
              {row.id === openId && <ChangeDiffs changeId={row.id} file={realFile} />}
            </li>
          ))}
        </ul>
      ) : (
        <Empty title="No recorded change to this file" />
      )}
      <Pager page={data.page} pages={data.pages} onPage={setPage} />
      <Coverage {...data.coverage} />
    </div>
  );
}
