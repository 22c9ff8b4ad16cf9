import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { budgetUse } from "./budget-use";
import { linkMap, notesUnder } from "./link-map";
import { namesApart } from "./names";
import { topicsOf } from "./topics";

function folderWith(files) {
  const home = createHome();
  home.project("app", files);
  return openWorkspace(home).model.folders[0];
}
const notes = (...names) => Object.fromEntries(names.map((name) => [`${name}.md`, note(name)]));
const entries = (...names) => names.map((name) => `- [${name}](${name}.md)\n`).join("");
const numbered = (stem, count) => Array.from({ length: count }, (_, i) => `${stem}${i}`);
const topicSizes = (folder) => topicsOf(folder).map(({ title, from, paths }) => [title, from, paths.length]);

test("namesakes get as little of their paths as tells them apart", () => {
  const at = (displayPath, configDir = "/h/.claude") => ({
    name: displayPath.split(/[\\/]/).at(-1),
    displayPath,
    configDir,
  });
  const all = [
    at("/h/work/api"),
    at("/h/a/src/api"),
    at("C:\\b\\src\\api"),
    at("/h/shop"),
    at("/h/blog"),
    at("/h/blog", "/h/.claude-work"),
    at("/h/old"),
    at("/h/old"),
  ].map((one, i) => ({ ...one, id: String(i) }));
  const names = namesApart(all);
  expect(all.map(({ id, name }) => names.get(id) ?? name)).toEqual([
    ...["work/api", "a/src/api", "b/src/api", "shop"],
    ...["blog in .claude", "blog in .claude-work", "old", "old 2"],
  ]);
});

test("the budget is split by section and kind, as Claude counts it", () => {
  const folder = folderWith({
    "MEMORY.md": `---\nk: v\n---\n# Memory\n## Rules\n${entries("a")}<!-- gone -->\n## Log\n${"- a fact\n".repeat(200)}\n\n`,
    "a.md": note("a", { type: "feedback" }),
  });
  const { unit, sections } = budgetUse(folder, folder.index);
  expect(unit).toBe("line");
  expect(sections.reduce((sum, { size }) => sum + size, 0)).toBe(folder.index.load.lines);
  expect(sections.slice(1)).toMatchObject([
    { title: "Rules", line: 5, lost: 0, kinds: { layout: 1, feedback: 1 } },
    { title: "Log", lost: folder.index.load.lines - 200, kinds: { layout: 1, index: 200 } },
  ]);
});

test.each(["\n", "\r\n"])("an index of long lines is measured in characters, with %j", (end) => {
  const folder = folderWith({ "MEMORY.md": `## A${end}${`- ${"x".repeat(900)}${end}`.repeat(3)}## B${end}- y${end}` });
  const { unit, sections } = budgetUse(folder, folder.index);
  expect(unit).toBe("character");
  expect(sections.reduce((sum, { size }) => sum + size, 0)).toBe(folder.index.load.chars);
});

test("topics are hub notes and sections, then shared words", () => {
  const fixes = numbered("bug", 10);
  const folder = folderWith({
    "MEMORY.md": `# Memory\n${entries("deploy-steps", "deploying-fridays", "fonts")}## Style\n${entries("tabs", "quotes", "hub")}`,
    ...notes("deploy-steps", "deploying-fridays", "fonts", "tabs", "quotes", ...fixes),
    "hub.md": note("Known faults", { body: entries(...fixes) }),
  });
  expect(topicSizes(folder)).toEqual([
    ["Known faults", "index", 11],
    ["Style", "index", 2],
    ["deploy", "word", 2],
  ]);
});

test("Japanese names share words too, and a note's type is no topic", () => {
  const folder = folderWith(notes("テストの方針", "結合テスト", "feedback_one", "feedback_two", "other"));
  expect(topicSizes(folder)).toEqual([["テスト", "word", 2]]);
});

test("the map holds each note once, under what leads to it, and those out of reach apart", () => {
  const folder = folderWith({
    "MEMORY.md": `${entries("a")}${"- fact\n".repeat(200)}${entries("late")}`,
    ...{ "a.md": "[[b]]", "b.md": "[[a]]", "late.md": "[[later]] [[b]]", "later.md": "", "alone.md": "[[nobody]]" },
  });
  const outline = ({ id, children }) => (children.length ? { [id]: children.map(outline) } : id);
  const { islands, links } = linkMap(folder);
  expect(islands.map(({ root }) => outline(root))).toEqual([
    { "/loads": [{ "a.md": ["b.md"] }] },
    { "/past-cut": [{ "late.md": ["later.md"] }] },
    { "/none": ["alone.md"] },
  ]);
  expect(links.map(String)).toEqual(["a.md,b.md", "b.md,a.md", "late.md,later.md", "late.md,b.md"]);
});

test("a long chain of notes loses none, and stays shallow", () => {
  const chain = numbered("n", 40).map((name, i) => [`${name}.md`, `[[n${i + 1}]]`]);
  const [{ root }] = linkMap(folderWith({ "MEMORY.md": entries("n0"), ...Object.fromEntries(chain) })).islands;
  const depthOf = ({ children }) => 1 + Math.max(0, ...children.map(depthOf));
  expect(notesUnder(root)).toHaveLength(40);
  expect(depthOf(root)).toBe(7);
});
