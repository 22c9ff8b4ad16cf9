"use client";

import { useState } from "react";
import { useCall } from "@/components/data/use-call";
import { Age } from "@/components/ui/format";
import { Badge, Empty, Pending } from "@/components/ui/states";
import { AUTHORS } from "./actions";
import { ChangeDiffs } from "./change-diffs";
import { Coverage } from "./coverage";
import { Disclosure, Pager } from "./row-parts";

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
          {data.rows.map(({ id, at, by, summary, undoneBy }) => (
            <li key={id} className="flex flex-col gap-1 py-1.5">
              <Disclosure isOpen={id === openId} onClick={() => choose(id === openId ? "" : id)}>
                <span className="min-w-0 font-medium wrap-anywhere">{summary}</span>
                <span className="text-muted">
                  {AUTHORS[by]}, <Age ms={Date.parse(at)} />
                </span>
                {undoneBy && <Badge>Undone</Badge>}
              </Disclosure>
              {id === openId && <ChangeDiffs changeId={id} file={realFile} />}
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
