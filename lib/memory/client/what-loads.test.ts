import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { surroundingsNow } from "@/lib/actions/audit/findings";
import { audit } from "@/lib/audit/audit";
import { plannedFolder } from "@/lib/changes/planned-folder";
import { findLost } from "@/lib/disk/lost/find-lost";
import { conventionsOf } from "@/lib/memory/conventions";
import { entriesPushedOut } from "@/lib/memory/index/budget";
import { splitAtCut } from "@/lib/memory/index/split-at-cut";
import { rowsOf } from "@/lib/server/browse/views";
import { previewOf } from "@/lib/server/preview/preview";

const ONE_NOTE = { "MEMORY.md": "- [A](a.md) — a hook\n", "a.md": note("a") };
const facts = (count: number) => Array.from({ length: count }, (_, i) => `- Fact ${i}\n`).join("");
const define = (scope: string) => `---\nname: critic\ndescription: Reviews\nmemory: ${scope}\n---\n`;
const labelsIn = ({ model }, name: string) =>
  [...rowsOf(model.folders.find((folder) => folder.name === name))].map(({ reach }) => reach);
const findingsOf = async ({ model }) =>
  await audit(
    model,
    surroundingsNow(() => null),
  );
const rulesOf = async (workspace) => (await findingsOf(workspace)).map(({ rule }) => rule);

test("an agent's entry loads only with a definition of that scope, and an index", () => {
  const home = createHome();
  const { dir } = home.project("app", ONE_NOTE);
  for (const [path, text] of Object.entries(ONE_NOTE)) home.write(`${dir}/.claude/agent-memory/critic/${path}`, text);
  const workspace = openWorkspace(home);
  const after = (change: () => unknown) => {
    change();
    workspace.rescan();
    return labelsIn(workspace, "critic");
  };
  expect(labelsIn(workspace, "critic")).toEqual(["not-loaded"]);
  expect(after(() => home.write(`${dir}/.claude/agents/a.md`, define("user")))).toEqual(["not-loaded"]);
  expect(after(() => home.write(`${dir}/.claude/agents/a.md`, define("project")))).toEqual(["loads"]);
  expect(after(() => rmSync(`${dir}/.claude/agent-memory/critic/MEMORY.md`))).toEqual(["none"]);
});

test("a plugin's agent is not lost while the plugin is on", () => {
  const home = createHome();
  const plugins = {
    "kit@shop": [{ scope: "user", installPath: home.path("kit") }],
    broken: [null, { installPath: 1 }],
  };
  home.write(`${home.config}/plugins/installed_plugins.json`, JSON.stringify({ version: 2, plugins }));
  home.write("kit/agents/a.md", define("user"));
  home.write(`${home.config}/agent-memory/kit-critic/MEMORY.md`, "- Be strict\n");
  for (const isOn of [true, false]) {
    home.write(`${home.config}/settings.json`, JSON.stringify({ enabledPlugins: { "kit@shop": isOn } }));
    const workspace = openWorkspace(home);
    expect(findLost(workspace)).toHaveLength(isOn ? 0 : 1);
    expect(labelsIn(workspace, "kit-critic")).toEqual([isOn ? "loads" : "not-loaded"]);
  }
});

test("an imported index loads whole and once, until the import goes", async () => {
  const home = createHome();
  const app = home.project("app", { ...ONE_NOTE, "MEMORY.md": facts(210) + ONE_NOTE["MEMORY.md"] });
  const claudeMd = home.write(
    `${home.config}/CLAUDE.md`,
    `@~${app.file("MEMORY.md").slice(home.path(".").length)}\n`.replaceAll("\\", "/"),
  );
  const workspace = openWorkspace(home);
  expect(new Set(labelsIn(workspace, "app"))).toEqual(new Set(["loads"]));
  expect((await rulesOf(workspace)).filter((rule) => /^(?:index-|loaded-twice)/.test(rule))).toEqual([]);
  const { folders } = workspace.model;
  workspace.rescan();
  expect(workspace.model.folders).toBe(folders);

  const { text } = folders[0].index;
  expect(entriesPushedOut(text, `- New\n${text}`, conventionsOf(folders[0]))).toEqual([]);
  const edit = workspace.plan((plan) => {
    plan.save(app.file("MEMORY.md"), `- New\n${text}`);
    expect(plannedFolder(plan, folders[0]).index.load.cutAt).toBeNull();
    return "Edit";
  });
  expect((await previewOf(workspace.model, edit)).files.map(({ budget }) => budget)).toEqual([undefined]);

  rmSync(claudeMd);
  workspace.rescan();
  expect(labelsIn(workspace, "app")[0]).toBe("past-cut");
  expect(await rulesOf(workspace)).toContain("index-overflow");
});

test("CLAUDE_CODE_DISABLE_CLAUDE_MDS is reported, and nothing is said to load", async () => {
  const home = createHome();
  home.project("app", ONE_NOTE);
  home.write(`${home.config}/settings.json`, '{ "env": { "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1" } }');
  const workspace = openWorkspace(home);
  expect(labelsIn(workspace, "app")).toEqual(["not-loaded"]);
  expect(await rulesOf(workspace)).toContain("memory-off");
});

test("a section that the cut falls in loads partly", () => {
  const home = createHome();
  home.project("app", { "MEMORY.md": `## One\n${facts(9)}## Two\n${facts(200)}## Three\n${facts(1)}` });
  expect(labelsIn(openWorkspace(home), "app")).toEqual(["loads", "partly", "past-cut"]);
});

test.each(["", "\uFEFF", "\n<!-- A comment -->\n"])(
  "a 30,000-character line after %j loads up to the limit",
  async (top) => {
    const home = createHome();
    const line = `Read ${"word ".repeat(4998)}a.md, ${"word ".repeat(1000)}b.md`;
    home.project("app", { "MEMORY.md": `${top}${line}\n`, "a.md": note("a"), "b.md": note("b") });
    const workspace = openWorkspace(home);
    const { text, load } = workspace.model.folders[0].index;
    expect(labelsIn(workspace, "app").slice(0, 2)).toEqual(["loads", "past-cut"]);
    expect(splitAtCut(text, load).map((part) => part.text.trim())).toEqual([load.text, line.slice(25_000).trim()]);
    const overflow = (await findingsOf(workspace)).find(({ rule }) => rule === "index-overflow");
    expect(overflow.message).toContain("Only the first 25,000 characters");
    if (!top) expect(labelsIn(workspace, "app")[2]).toBe("partly");
  },
);
