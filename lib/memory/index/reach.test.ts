import { expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { backlinksOf, reachOf } from "./reach";

function folderWith(files: Record<string, string>) {
  const home = createHome();
  home.project("app", files);
  return openWorkspace(home).model.folders[0];
}

test("tells each way that Claude gets to a note", () => {
  const folder = folderWith({
    "MEMORY.md": `- [A](a.md)\n\n<!-- [D](d.md) -->\n\n${"- fact\n".repeat(200)}- [C](c.md)\n`,
    ...{ "a.md": "See [[b]].", "b.md": "Back to a.md.", "c.md": "", "d.md": "[[e]]", "e.md": "[[d]] [[b]]" },
  });
  expect(Object.fromEntries(reachOf(folder))).toEqual({
    "a.md": { reach: "loads", line: 1 },
    "b.md": { reach: "via-note", via: "a.md" },
    "c.md": { reach: "past-cut", line: 205 },
    "d.md": { reach: "none" },
    "e.md": { reach: "none" },
  });
  expect(backlinksOf(folder, "b.md").map(({ path }) => path)).toEqual(["a.md", "e.md"]);
});

test("with no index every note is listed, and an empty index hides them", () => {
  expect(reachOf(folderWith({ "a.md": "A" })).get("a.md")).toEqual({ reach: "loads" });
  expect(reachOf(folderWith({ "a.md": "A", "MEMORY.md": "" })).get("a.md")).toEqual({ reach: "none" });
});

test("a way through notes counts only if it starts above the cut", () => {
  const folder = folderWith({
    "MEMORY.md": `- [A](a.md)\n${"- fact\n".repeat(200)}- [B](b.md)\n- [C](c.md)\n`,
    ...{ "a.md": "See [[b]].", "b.md": "", "c.md": "See [[d]] and [[a]].", "d.md": "" },
  });
  expect(Object.fromEntries(reachOf(folder))).toEqual({
    "a.md": { reach: "loads", line: 1 },
    "b.md": { reach: "via-note", via: "a.md", line: 202 },
    "c.md": { reach: "past-cut", line: 203 },
    "d.md": { reach: "past-cut", via: "c.md" },
  });
});

test("a note that the index names without .md is reached, but not by a plain word or a longer name", () => {
  const named = ["plan-one.md", "plan_two.md", "deploys.md", "old/plan-four.md", "p11-a.md", "p16-a.md", "p6-a.md"];
  const unnamed = ["testing.md", "plan-three.md", "dead-label.md", "p17-a.md"];
  const folder = folderWith({
    "MEMORY.md":
      "- Retired: plan-one, _plan_two_, `deploys`, plan-four.\n- See `p6-*`…`p16-*`\n- We like testing, plan-three-b and [dead-label](x.md)\n",
    ...Object.fromEntries([...named, ...unnamed].map((path) => [path, "Text"])),
  });
  const reached = [...reachOf(folder)].filter(([, { reach }]) => reach === "loads").map(([path]) => path);
  expect(reached).toEqual(named);
});
