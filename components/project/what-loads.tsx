import type { ReactNode } from "react";
import { CLOSED_READER, indexHref, useAddress } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useMemory } from "@/components/data/memory";
import { lostEntriesOf } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { Frame } from "@/components/reader/frame";
import { AppLink } from "@/components/ui/app-link";
import { formatNumber, Path } from "@/components/ui/format";
import { PlainText } from "@/components/ui/markdown";
import { Badge, Notice, Pending } from "@/components/ui/states";
import type { InstructionScope } from "@/lib/memory/model";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/words";
import type { ProjectView } from "@/lib/server/browse/views";

type Context = CallOutput<"context">;

const ADVISED_LINES = 200;
const SCOPES: Record<InstructionScope, string> = {
  managed: "From your organisation",
  user: "Yours, in every project",
  parent: "From a parent directory",
  project: "The project’s",
  local: "Yours, in this project",
  rule: "A rule",
  import: "Imported",
};

function Line({
  name,
  about,
  lines,
  tokens,
}: {
  name: ReactNode;
  about: ReactNode;
  lines: number;
  tokens: number | null;
}) {
  return (
    <tr className="border-t align-top *:px-3 *:py-2">
      <td>
        {name}
        <div className="text-muted text-xs wrap-anywhere">{about}</div>
      </td>
      <td className="text-end tabular-nums">
        {lines > ADVISED_LINES ? (
          <Badge tone="warning" title="The advice is under 200 lines a file">
            {formatNumber(lines)} of {ADVISED_LINES}
          </Badge>
        ) : (
          <span className="whitespace-nowrap">
            {lines} <span className="text-muted">of {ADVISED_LINES}</span>
          </span>
        )}
      </td>
      <td className="text-end tabular-nums">{tokens === null ? "–" : formatNumber(tokens)}</td>
    </tr>
  );
}

function Settings({ settings: { disabledBy, redirect, ignored, unreadable } }: Pick<Context, "settings">) {
  return (
    <>
      {disabledBy && (
        <Notice tone="warning">
          Memory is turned off by <Path path={disabledBy} />.
        </Notice>
      )}
      {redirect && (
        <Notice>
          Memory is moved to <Path path={redirect.dir} /> by <Path path={redirect.file} />.
        </Notice>
      )}
      {ignored.map(({ file, value }) => (
        <Notice key={file} tone="warning">
          Claude ignores <code>autoMemoryDirectory: {value}</code> in <Path path={file} />: it must be absolute or start
          with ~/.
        </Notice>
      ))}
      {unreadable.map(({ file, cause }) => (
        <Notice key={file} tone="warning">
          <Path path={file} /> is not applied. {cause}
        </Notice>
      ))}
    </>
  );
}

export function WhatLoads({ project }: { project: ProjectView }) {
  const [address, { folders }] = [useAddress(), useMemory()];
  const { data, error } = useCall("context", { projectId: project.id });
  if (!data)
    return (
      <Frame title="What Claude loads here">
        <Pending error={error} />
      </Frame>
    );
  const { instructions, memory, settings } = data;
  const folder = folders.get(memory.folderId ?? "");
  const total = instructions.reduce(
    (sum, { tokens, needsApproval }) => sum + (needsApproval ? 0 : tokens),
    memory.tokens,
  );

  return (
    <Frame
      title="What Claude loads here"
      about={`At the start of every conversation, in this order: about ${plural(total, "token")}.`}
    >
      <Settings settings={settings} />
      <div className="panel">
        <table className="w-full">
          <thead className="bg-surface text-muted text-xs">
            <tr className="*:px-3 *:py-1.5 *:font-medium">
              <th className="text-start">File</th>
              <th className="text-end">Lines</th>
              <th className="text-end">≈ Tokens</th>
            </tr>
          </thead>
          <tbody>
            {instructions.map(({ file, scope, importedBy, problem, needsApproval, lines, tokens }) => (
              <Line
                key={file + needsApproval}
                name={
                  <AppLink href={address.with({ ...CLOSED_READER, file })} className="link">
                    <Path path={file} />
                  </AppLink>
                }
                about={`${SCOPES[scope]}${importedBy ? ` by ${baseName(importedBy)}` : ""}. ${needsApproval ? "It is outside the project, so it loads only if you approved that in Claude Code. " : ""}${problem ?? ""}`}
                lines={lines}
                tokens={problem || needsApproval ? null : tokens}
              />
            ))}
            {folder && (
              <Line
                name={
                  <AppLink href={indexHref(folder.id)} className="link">
                    {folder.budget ? "The memory index" : "The list of notes"}
                  </AppLink>
                }
                about={
                  memory.text ? (
                    <>
                      {folder.budget?.cutAt && (
                        <span className="font-medium text-danger">
                          It is cut at line {folder.budget.cutAt}: {lostEntriesOf(folder)}.{" "}
                        </span>
                      )}
                      Notes themselves load only when Claude opens them.
                    </>
                  ) : (
                    "Nothing loads."
                  )
                }
                lines={memory.lines}
                tokens={memory.tokens}
              />
            )}
          </tbody>
        </table>
      </div>
      {memory.text && <PlainText text={memory.text}>The memory text, exactly as Claude gets it:</PlainText>}
      <p className="text-muted text-xs wrap-anywhere">How we know this project’s path: {project.evidence.join(" ")}</p>
    </Frame>
  );
}
