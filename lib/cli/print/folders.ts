import { findSecrets, maskKnown } from "@/lib/audit/secrets/secrets";
import { isArchived, isLedger } from "@/lib/memory/archive";
import { BUDGET } from "@/lib/memory/client/size-limits";
import { findProject } from "@/lib/memory/lookup";
import type { Folder, Model, Note } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { dayOf } from "@/lib/memory/text/dates";
import { plural } from "@/lib/memory/text/words";
import { type Cell, printTable } from "./table";
import { print, tell } from "./terminal";

function describeIndex({ index }: Folder): string {
  if (!index) return "no index";
  if (index.problem) return `index: ${index.problem}`;
  const { lines, loadedLines, cutAt } = index.load;
  return cutAt ? `only ${loadedLines} of ${plural(lines, "index line")} load` : `index ${lines}/${BUDGET.lines} lines`;
}

/** `extraCells` go before each note's description. */
export async function printFolders(model: Model, extraCells: (note: Note) => Cell[] = () => []): Promise<void> {
  const folders = model.folders
    .filter((folder) => folder.exists)
    .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
  if (!folders.length) tell(`No memory in ${model.configDirs.map(({ path }) => path).join(", ")}.`);
  for (const folder of folders) {
    const project = findProject(model, folder.projectId);
    const kind = folder.agent ? ` (agent, ${folder.agent.scope} scope)` : "";
    const status = project && project.status !== "present" ? ` (${project.status})` : "";
    print(`${folder.name}${kind}  ${withTilde(project?.displayPath ?? folder.path, model.home)}${status}`, "bold");
    const notes = folder.notes.filter((note) => !isLedger(note));
    const archived = notes.filter((note) => isArchived(folder, note)).length;
    print(
      `  ${plural(notes.length - archived, "note")}${archived ? ` and ${archived} archived` : ""}, ${describeIndex(folder)}`,
      folder.index?.load.cutAt ? "red" : "dim",
    );
    for (const problem of folder.problems) print(`  ${problem}`, "yellow");
    const secrets = await findSecrets(folder.notes.map((note) => note.description).join("\n"));
    const rows = notes.map((note): Cell[] => [
      note.path,
      [note.type ?? "-", "cyan"],
      [dayOf(note.writtenMs), "dim"],
      ...extraCells(note),
      note.problem ? [note.problem, "yellow"] : maskKnown(note.description ?? "", secrets),
    ]);
    printTable(rows, "  ");
    print("");
  }
}
