import { bodyOf } from "@/lib/memory/note/frontmatter";
import { oneLine } from "@/lib/memory/words";
import { readSections, sectionsOf, withFenceClosed } from "./sections";

const bare = (line: string) => oneLine(line.replace(/^#+\s/, "")).toLowerCase();

/**
 * A merged index has no place for a second frontmatter or title, nor for a heading with nothing new under it. Their
 * lines stay as comments, so that no text is lost and none of the budget is spent.
 */
export function keepLeftovers(merged: string, incoming: string): string {
  const frontmatter = incoming.slice(0, incoming.length - bodyOf(incoming).length).split("\n");
  const headings = sectionsOf(readSections(incoming).root)
    .flatMap(({ heading, blocks }) => (heading ? [heading] : blocks.filter(({ entry }) => entry.depth)))
    .flatMap(({ lines }) => lines);
  const held = new Set(merged.split("\n").map(bare));
  const comments = [...new Set([...frontmatter, ...headings])].flatMap((line) => {
    const comment = `<!-- From a merged index: ${line.trim().replaceAll("-->", "-- >")} -->`;
    return /^[-\s]*$/.test(line) || held.has(bare(line)) || held.has(bare(comment)) ? [] : `${comment}\n`;
  });
  return comments.length ? `${withFenceClosed(merged).replace(/\n?$/, "\n")}\n${comments.join("")}` : merged;
}
