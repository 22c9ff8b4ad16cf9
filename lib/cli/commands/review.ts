import { resolve } from "node:path";
import { concerns, currentAgenda } from "@/lib/actions/review/agenda";
import { minutesFor } from "@/lib/audit/review/agenda/agenda";
import type { Decision } from "@/lib/audit/review/agenda/decision";
import { knownFile } from "@/lib/audit/shared/known-file";
import { readTranscripts } from "@/lib/cli/catch-up";
import { holding, idsOf, openFor } from "@/lib/cli/check-scope";
import { gatherEvidence } from "@/lib/cli/gather-evidence";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson } from "@/lib/cli/print/terminal";
import { expandHome } from "@/lib/disk/environment";
import { dateByCommits } from "@/lib/disk/git/dates";
import type { Model } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

const FILES_NAMED = 3;

/** Fields may be added, never changed. */
function decisionJson(model: Model, { id, title, reasons, kind, members }: Decision) {
  // A fit also covers the notes that wait for room in the index.
  const files = [...new Set(members.flatMap(({ file, findings }) => [file, ...findings.map((own) => own.file)]))];
  const versions = files.flatMap((file) => {
    const version = knownFile(model, file)?.version;
    return version ? [[file, version]] : [];
  });
  return { id, title, reasons, kind, files, versions: Object.fromEntries(versions) as Record<string, string> };
}

export async function run({ env, flags, args: [given] }: Invocation): Promise<void> {
  const dir = given === undefined ? null : resolve(expandHome(given, env.home));
  const workspace = openFor(env, dir);
  await readTranscripts(workspace);
  await dateByCommits(workspace);
  await gatherEvidence(workspace, dir === null ? undefined : holding(workspace.model, dir));
  const all = await currentAgenda(workspace);
  const { model } = workspace;
  const ids = dir === null ? null : idsOf(model, dir);
  const waiting = all.filter((decision) => !ids || concerns(decision, ids));
  const decisions = waiting.map((decision) => decisionJson(model, decision));
  if (flags.json) return printJson({ decisions });
  if (!decisions.length) return void print("No decision is waiting.");

  for (const [i, { title, files }] of decisions.entries()) {
    print(`${i + 1}. ${title}`, "bold");
    for (const file of files.slice(0, FILES_NAMED)) print(`   ${withTilde(file, model.home)}`, "dim");
    if (files.length > FILES_NAMED) print(`   and ${files.length - FILES_NAMED} more`, "dim");
  }
  print(
    `\n${plural(decisions.length, "decision")}, about ${plural(minutesFor(waiting), "minute")}. Answer them under Review in the dashboard.`,
  );
}
