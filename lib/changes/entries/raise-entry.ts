import { fitIndex } from "@/lib/changes/fit/fit-index";
import { conflictIn, indexFileOf, type PlanBuilder } from "@/lib/changes/plan-builder";
import { conventionsOf } from "@/lib/memory/conventions";
import { liftNodes } from "@/lib/memory/index/add";
import { entriesIn } from "@/lib/memory/index/entries";
import { printIndex } from "@/lib/memory/index/print";
import { siblingsOf } from "@/lib/memory/index/reorder";
import { parseIndex } from "@/lib/memory/index/tree";
import type { Folder } from "@/lib/memory/model";
import { plainText, shorten, withoutKeys } from "@/lib/memory/text/words";
import { warnIfPushedOut } from "./add-entries";

/** Makes the entry on a line load, under the same headings and parents, and says what stops loading for it. */
export function raiseEntry(plan: PlanBuilder, folder: Folder, line: number, version: string): string {
  const file = indexFileOf(folder);
  plan.expect(file, version);
  const before = plan.text(file) ?? "";
  const tree = parseIndex(before);
  const entry = entriesIn(tree).find((candidate) => candidate.line <= line && line <= candidate.endLine);
  if (!entry) throw conflictIn(file);

  if (liftNodes(tree, siblingsOf(entry), conventionsOf(folder))) {
    const after = printIndex(tree);
    warnIfPushedOut(plan, folder, before, after);
    plan.edit(file, () => after);
  } else {
    // Its heading cannot go above lines that have none, since they would come under it.
    const moved: string[] = [];
    fitIndex(plan, folder, { hold: [entry.line], onMove: ({ title }) => moved.push(`“${shorten(title, 50)}”`) });
    const more = moved.length > 5 ? ` and ${moved.length - 5} more` : "";
    if (moved.length)
      plan.notice(`To make room, these move into notes and stop loading: ${moved.slice(0, 5).join(", ")}${more}.`);
  }
  return `Move up "${shorten(withoutKeys(plainText(entry.text)), 50)}"`;
}
