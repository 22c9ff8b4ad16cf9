import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { catchUp } from "@/lib/cli/catch-up";
import { activityPage } from "./views";

const TOKEN = `ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"}`;
const LONG = "and so on ".repeat(20);

async function rowsAfter(path, before, after, query = "") {
  const home = createHome();
  const { file } = home.project("app", { "other.md": "Other\n", ...(before && { [path]: before }) });
  await catchUp(openWorkspace(home));
  if (after) home.write(file(path), after);
  else rmSync(file(path));
  const workspace = openWorkspace(home);
  await catchUp(workspace);
  return (await activityPage(workspace, { page: 1, query })).rows;
}

test.each([
  ["MEMORY.md", "- a\n", "- a\n\n## Tools\n- use **pnpm**, not npm\n", ["Added", "use pnpm, not npm", 1]],
  ["MEMORY.md", "- a\r\n- [B](b.md) — on bees\r\n", "- a\r\n", ["Removed", "B — on bees", 0]],
  ["MEMORY.md", "- port 80\n- a\n", "- a\n- port 81\n", ["Changed", "port 81", 0]],
  ["MEMORY.md", `- ${LONG}old\n`, `- ${LONG}new\n`, ["Changed", expect.stringMatching(/^….{20,40}new$/), 0]],
  ["MEMORY.md", "- a\n", `- a\n- Push with ${TOKEN}\n`, ["Added", "Push with ••••••••", 0]],
  ["a.md", null, note("a", { description: "Deploy on Fridays" }), ["Added", "Deploy on Fridays", 0]],
  ["a.md", note("a"), note("a", { description: "Now this" }), ["Changed", "Now this", 0]],
  ["a.md", note("a"), `${note("a", { modified: "2031-04-05" })}More.\n`, ["Added", "More.", 0]],
  ["a.md", note("a"), null, ["Deleted", "About a", 0]],
  ["a.md", note("a"), note("a", { modified: "2031-04-05" }), null],
])("%s from %j to %j", async (path, before, after, said) => {
  const [{ learned }] = await rowsAfter(path, before, after);
  expect(learned && [learned.verb, learned.text, learned.moreLines]).toEqual(said);
});

test("the filter finds a change by what its row says", async () => {
  const change = ["MEMORY.md", "- a\n", "- a\n- Ask Søren\n"] as const;
  expect(await rowsAfter(...change, "soren")).toHaveLength(1);
  expect(await rowsAfter(...change, "lodz")).toEqual([]);
});
