import { resolve } from "node:path";
import { maskSecrets } from "@/lib/audit/secrets/secrets";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson, tell } from "@/lib/cli/print/terminal";
import { mainMemory, readContext } from "@/lib/disk/client/context";
import { expandHome } from "@/lib/disk/environment";
import { startScan } from "@/lib/disk/model/read-model";
import { State } from "@/lib/disk/state/state";
import type { Loaded, LoadedMemory } from "@/lib/memory/client/what-loads";
import { countLines } from "@/lib/memory/text/text";
import { estimateTokens, plural } from "@/lib/memory/text/words";

export async function run({ env, flags, args: [dir = "."] }: Invocation): Promise<void> {
  const scan = startScan(env, new State(env.stateDir));
  const context = readContext(scan, env.configDirs[0] ?? "", resolve(expandHome(dir, env.home)), {
    agent: flags.agent,
  });
  const { instructions, settings, memories } = context;
  for (const { file, cause } of settings.unreadable) tell(`${file}: ${cause}`, "yellow");
  for (const { folder } of settings.disabledBy ? [] : memories) {
    for (const problem of folder.problems) tell(`${folder.path}: ${problem}`, "yellow");
    if (!folder.trusted) tell("To read it anyway, name it with --folder.");
    if (folder.index?.problem) tell(`${folder.index.file}: ${folder.index.problem}`, "yellow");
  }

  if (!flags.json) return printContext(context);
  const memory = mainMemory(context);
  printJson({
    folder: memory?.folder.aliases[0] ?? null,
    index: memory?.text ?? "",
    instructions: instructions.map(({ file }) => file),
    skipped: skippedOf(context),
  });
}

const sizeOf = (text: string) => `${plural(countLines(text), "line")}, about ${plural(estimateTokens(text), "token")}`;

const skippedOf = ({ skipped }: Loaded) =>
  skipped.map(({ file, problem, needsApproval }) => ({
    file,
    reason: needsApproval
      ? "It is outside the project, so it loads only if you approved that in Claude Code."
      : problem,
  }));

async function printContext(context: Loaded): Promise<void> {
  const { memories, instructions, settings } = context;
  print("Instruction files, in the order they load", "bold");
  for (const { file, text, problem } of instructions) print(`  ${file} (${problem ?? sizeOf(text)})`);
  if (!instructions.length) print(settings.silencedBy ? `  Turned off by ${settings.silencedBy}.` : "  None.");
  for (const { file, reason } of skippedOf(context)) print(`  Skipped ${file}. ${reason}`, "yellow");

  if (!settings.disabledBy) {
    for (const memory of memories) await printMemory(memory, context);
    return;
  }
  print("\nMemory", "bold");
  print(`  Turned off by ${settings.disabledBy}.`);
}

async function printMemory({ folder, delivery, text: index }: LoadedMemory, { settings }: Loaded): Promise<void> {
  print(folder.kind === "agent" ? `\nMemory of the agent ${folder.name}` : "\nMemory", "bold");
  const nothing = delivery === "imported" ? "its index loads whole, as an instruction file" : "nothing loads";
  print(`  ${folder.aliases[0]} (${index ? sizeOf(index) : nothing})`);
  if (delivery === "silenced") print(`  Turned off with the instruction files, by ${settings.silencedBy}.`);
  if (folder.kind === "redirected") print(`  Moved here by ${settings.redirect?.file}.`);
  if (!folder.index && index) print("  There is no MEMORY.md, so Claude gets this list of the notes.");
  // The cut, or the list's shortening, can leave part of a secret that only its source shows to be one.
  const source = folder.index?.text ?? folder.notes.map((note) => note.description).join("\n");
  if (index) print(`\n${await maskSecrets(index, source)}`);
  const load = delivery === "memory" ? folder.index?.load : undefined;
  if (!load?.cutAt) return;
  const from = load.cutColumn
    ? `past ${plural(load.cutColumn, "character")} of line ${load.cutAt}`
    : `from line ${load.cutAt} on`;
  print(`\nClaude stops here: MEMORY.md does not load ${from}.`, "red");
}
