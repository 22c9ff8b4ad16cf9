import type { ReactNode } from "react";
import { CLOSED_READER, indexHref, useAddress } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useMemory } from "@/components/data/memory";
import { lostEntriesOf } from "@/components/data/places";
import { useCall } from "@/components/data/use-call";
import { Frame } from "@/components/reader/frame";
import { AppLink } from "@/components/ui/app-link";
import { Field, Select } from "@/components/ui/fields";
import { formatNumber, Path } from "@/components/ui/format";
import { MaskedText } from "@/components/ui/masked-text";
import { Badge, Notice, Pending } from "@/components/ui/states";
import { ADVISED_LINES } from "@/lib/memory/client/size-limits";
import type { Delivery, InstructionScope } from "@/lib/memory/model";
import { baseName, withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import type { FolderView, ProjectView } from "@/lib/server/browse/views";

type Context = CallOutput<"context">;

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

function Settings({ settings: { disabledBy, silencedBy, redirect, ignored, unreadable } }: Pick<Context, "settings">) {
  return (
    <>
      {disabledBy && (
        <Notice tone="warning">
          Memory is turned off by <Path path={disabledBy} />.
        </Notice>
      )}
      {silencedBy && (
        <Notice tone="warning">
          Instruction files and the project’s index do not load, because <code>CLAUDE_CODE_DISABLE_CLAUDE_MDS</code> is
          set
          {silencedBy !== "CLAUDE_CODE_DISABLE_CLAUDE_MDS" && (
            <>
              {" "}
              in <Path path={silencedBy} />
            </>
          )}
          .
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
          <Path path={file} /> is not applied as written. {cause}
        </Notice>
      ))}
    </>
  );
}

function Agent({ folder, data: { agent, settings } }: { folder: FolderView; data: Context }) {
  if (agent) return <Notice>This is what the agent {agent} gets.</Notice>;
  return (
    <>
      {folder.agent && (
        <Notice tone="warning">
          No agent named {folder.agent.name} is defined here with <code>memory: {folder.agent.scope}</code>, so its
          folder does not load.
        </Notice>
      )}
      {settings.agent && (
        <Notice>
          Claude starts as the agent {settings.agent.name}, because of <Path path={settings.agent.file} />.
        </Notice>
      )}
    </>
  );
}

function InstructionLine({ instruction }: { instruction: Context["instructions"][number] }) {
  const { file, scope, importedBy, problem, needsApproval, opens, lines, tokens } = instruction;
  const address = useAddress();
  const about = [
    `${SCOPES[scope]}${importedBy ? ` by ${baseName(importedBy)}` : ""}.`,
    needsApproval && "It is outside the project, so it loads only if you approved that in Claude Code.",
    problem,
  ];
  const path = <Path path={file} />;
  return (
    <Line
      name={
        opens ? (
          <AppLink href={address.with({ ...CLOSED_READER, file })} className="link">
            {path}
          </AppLink>
        ) : (
          path
        )
      }
      about={about.filter(Boolean).join(" ")}
      lines={lines}
      tokens={problem || needsApproval ? null : tokens}
    />
  );
}

const NOT_SENT: Record<Delivery, string> = {
  memory: "Nothing loads.",
  imported: "It loads whole as an instruction file, above, and is not sent again.",
  silenced: "Nothing loads: it is turned off with the instruction files.",
  "memory-off": "Nothing loads: memory is off.",
};

function MemoryLine({ memory }: { memory: Context["memories"][number] }) {
  const { folderId, agent, hasIndex, cutAt, delivery, text, lines, tokens } = memory;
  const folder = useMemory().folders.get(folderId);
  const loss = folder && lostEntriesOf(folder);
  const name = agent ? `The index of ${agent}` : hasIndex ? "The memory index" : "The list of notes";
  const about = (
    <>
      {cutAt && (
        <span className="font-medium text-danger">
          It is cut at line {cutAt}
          {loss && `: ${loss}`}.{" "}
        </span>
      )}
      {text ? "Notes themselves load only when Claude opens them." : NOT_SENT[delivery]}
    </>
  );
  return (
    <Line
      name={
        folder ? (
          <AppLink href={indexHref(folderId)} className="link">
            {name}
          </AppLink>
        ) : (
          name
        )
      }
      about={about}
      lines={lines}
      tokens={tokens}
    />
  );
}

function StartedIn({ dir, dirs }: Pick<Context, "dir" | "dirs">) {
  const address = useAddress();
  const { home } = useMemory().about;
  return (
    <Field label="When Claude starts in">
      {(control) => (
        <Select {...control} value={dir} onChange={(event) => address.set({ dir: event.target.value })}>
          {dirs.map((path) => (
            <option key={path} value={path}>
              {withTilde(path, home)}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}

export function WhatLoads({ project, folder }: { project: ProjectView; folder: FolderView }) {
  const dir = useAddress().get("dir");
  const { data, error } = useCall("context", { projectId: project.id, folderId: folder.id, dir }, { keep: true });
  if (!data || error)
    return (
      <Frame title="What Claude loads here">
        <Pending error={error} />
      </Frame>
    );
  const { instructions, skipped, memories, settings } = data;
  const total = [...instructions, ...memories].reduce((sum, { tokens }) => sum + tokens, 0);

  return (
    <Frame
      title="What Claude loads here"
      about={`At the start of every conversation, in this order: about ${plural(total, "token")}.`}
    >
      {data.dirs.length > 1 && <StartedIn {...data} />}
      <Agent folder={folder} data={data} />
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
            {memories.map((memory) => memory.agent && <MemoryLine key={memory.folderId} memory={memory} />)}
            {[...instructions, ...skipped].map((instruction) => (
              <InstructionLine key={instruction.file + instruction.needsApproval} instruction={instruction} />
            ))}
            {memories.map((memory) => !memory.agent && <MemoryLine key={memory.folderId} memory={memory} />)}
          </tbody>
        </table>
      </div>
      {memories.map(
        ({ folderId, agent, text }) =>
          text && (
            <MaskedText key={folderId} text={text} secrets={data.secrets}>
              {agent ? "The agent’s" : "The"} memory text, exactly as Claude gets it:
            </MaskedText>
          ),
      )}
      <p className="text-muted text-xs wrap-anywhere">How we know this project’s path: {project.evidence.join(" ")}</p>
    </Frame>
  );
}
