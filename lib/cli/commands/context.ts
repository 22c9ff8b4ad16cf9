import { resolve } from "node:path";
import { maskSecrets } from "@/lib/audit/secrets";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson, tell } from "@/lib/cli/terminal";
import { type Context, readContext } from "@/lib/disk/context";
import { expandHome } from "@/lib/disk/environment";
import { startScan } from "@/lib/disk/read-model";
import { State } from "@/lib/disk/state/state";
import { countLines } from "@/lib/memory/text";
import { estimateTokens, plural } from "@/lib/memory/words";

export async function run({ env, flags, args: [dir = "."] }: Invocation): Promise<void> {
  const scan = startScan(env, new State(env.stateDir));
  const context = readContext(scan, env.configDirs[0] ?? "", resolve(expandHome(dir, env.home)), flags.agent);
  const { folder, index, instructions, settings } = context;
  for (const { file, cause } of settings.unreadable) tell(`${file}: ${cause}`, "yellow");
  for (const problem of folder?.problems ?? []) tell(`${folder?.path}: ${problem}`, "yellow");
  if (folder && !folder.trusted) tell("To read it anyway, name it with --folder.");
  if (folder?.index?.problem) tell(`${folder.index.file}: ${folder.index.problem}`, "yellow");

  if (!flags.json) await printContext(context);
  else
    printJson({
      folder: folder?.aliases[0] ?? null,
      index,
      instructions: instructions.map(({ file }) => file),
      skipped: skippedOf(context),
    });
}

const sizeOf = (text: string) => `${plural(countLines(text), "line")}, about ${plural(estimateTokens(text), "token")}`;

const skippedOf = ({ skipped }: Context) =>
  skipped.map(({ file, problem, needsApproval }) => ({
    file,
    reason: needsApproval
      ? "It is outside the project, so it loads only if you approved that in Claude Code."
      : problem,
  }));

async function printContext(context: Context): Promise<void> {
  const { folder, index, instructions, settings } = context;
  print("Instruction files, in the order they load", "bold");
  for (const { file, text, problem } of instructions) print(`  ${file} (${problem ?? sizeOf(text)})`);
  if (!instructions.length) print("  None.");
  for (const { file, reason } of skippedOf(context)) print(`  Skipped ${file}. ${reason}`, "yellow");

  print("\nMemory", "bold");
  if (!folder) {
    print(`  Turned off by ${settings.disabledBy}.`);
    return;
  }
  print(`  ${folder.aliases[0]} (${index ? sizeOf(index) : "nothing loads"})`);
  if (folder.kind === "redirected") print(`  Moved here by ${settings.redirect?.file}.`);
  if (!folder.index && index) print("  There is no MEMORY.md, so Claude gets this list of the notes.");
  // The cut, or the list's shortening, can leave part of a secret that only its source shows to be one.
  const source = folder.index?.text ?? folder.notes.map((note) => note.description).join("\n");
  if (index) print(`\n${await maskSecrets(index, source)}`);
  const load = folder.index?.load;
  if (load?.cutAt) print(`\nClaude stops here: MEMORY.md does not load from line ${load.cutAt} on.`, "red");
}
