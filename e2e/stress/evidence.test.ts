import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test, vi } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { commit } from "@/e2e/support/repository";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { surroundingsOf } from "@/lib/actions/audit/findings";
import { audit } from "@/lib/audit/audit";
import { evidenceOf } from "@/lib/disk/git/evidence/evidence";
import { isWindows } from "@/lib/disk/system/system";

afterEach(() => void vi.unstubAllEnvs());

const code = (name) => `export function ${name}(order) {\n  return order.${name.toLowerCase()};\n}\n`;
const scripts = (...names) => JSON.stringify({ scripts: Object.fromEntries(names.map((name) => [name, "true"])) });
const written = (body, days = 50) => note("a", { body, modified: daysAgo(days).toISOString() });

function shop(body, files, days = 50) {
  const home = createHome();
  const project = home.project("shop", { "a.md": written(body, days) });
  commit(home, project.dir, 100, "Start", files);
  const later = (subject, changes, age = 10) => commit(home, project.dir, age, subject, changes);
  return { home, project, later };
}

async function look(home, workspace = openWorkspace(home)) {
  const evidence = evidenceOf(workspace);
  await evidence.gather();
  const notes = workspace.model.folders.flatMap((folder) => folder.notes);
  const citations = notes.flatMap((file) => evidence.citations(file) ?? []);
  const findings = (await audit(workspace.model, surroundingsOf(workspace))).filter(({ rule }) => /^gone-/.test(rule));
  const states = Object.fromEntries(citations.map(({ text, state }) => [text, state]));
  return { workspace, citations, states, findings, limits: evidence.limits().map(({ limit }) => limit) };
}

test("each citation gets its state, and what is gone gets its commit", async () => {
  const { home, later } = shop(
    "See `src/cart.ts`, `src/tax.ts`, `src/ship.ts`, `src/auth.ts` and `src/other.ts`.\nCall `signOrder()` or `cartTotal`, then `npm run seed`.",
    {
      "src/cart.ts": code("cartTotal"),
      "src/tax.ts": code("taxOf"),
      "src/ship.ts": code("shipTo"),
      "src/auth.ts": code("signOrder"),
      "package.json": scripts("test", "seed"),
    },
  );
  later("Tax once", { "src/tax.ts": "1\n" }, 30);
  const taxed = later("Tax twice", { "src/tax.ts": "2\n" }, 25);
  const moved = later("Move", { "src/ship.ts": null, "lib/ship.ts": code("shipTo") }, 20);
  later("Move again", { "lib/ship.ts": null, "lib/post/ship.ts": code("shipTo") }, 15);
  const removed = later("Drop signing", { "src/auth.ts": null, "package.json": scripts("test"), "a.md": "signOrder" });
  const { states, citations, findings } = await look(home);
  expect(states).toEqual({
    "src/cart.ts": "present",
    "src/tax.ts": "changed",
    "src/ship.ts": "moved",
    "src/auth.ts": "removed",
    "src/other.ts": "unseen",
    signOrder: "removed",
    cartTotal: "present",
    seed: "removed",
  });
  expect(citations[1]).toMatchObject({ changes: 2, commits: [{ id: taxed, subject: "Tax twice" }, {}] });
  expect(findings).toMatchObject([
    {
      rule: "gone-path",
      severity: "warning",
      evidence: [
        { cited: "src/ship.ts", commit: moved, movedTo: "lib/post/ship.ts" },
        { cited: "src/auth.ts", commit: removed, subject: "Drop signing" },
      ],
    },
    { rule: "gone-name", line: findings[0].line + 1, evidence: [{ cited: "signOrder" }, { cited: "seed" }] },
  ]);
});

test("a moved path is rewritten as the note spelt it, and no other byte changes", async () => {
  const body = "Use `src/ship.ts:12`, ./app/src/ship.ts and `src/post/`.\nNot `src/ship.tsx`.";
  const { home, project, later } = shop(body, { "app/src/ship.ts": code("shipTo"), "app/src/post/a.ts": code("aOf") });
  const before = `\ufeff${written(body).replaceAll("\n", "\r\n")}`;
  home.write(project.file("a.md"), before);
  later("Move", {
    "app/src/ship.ts": null,
    "app/lib/ship.ts": code("shipTo"),
    "app/src/post/a.ts": null,
    "app/mail/a.ts": code("aOf"),
  });
  const { workspace, findings } = await look(home);
  await workspace.apply(workspace.plan(findings[0].fixes[0].apply));
  expect(home.read(project.file("a.md"))).toBe(
    before.replaceAll(/src\/ship.ts\b/g, "lib/ship.ts").replace("src/post", "mail"),
  );
  expect((await look(home, workspace)).findings).toEqual([]);
});

test("what is explained is not gone", async () => {
  const lines = [
    "Output goes to `gen/api.ts`.",
    "The reader is `vendor/reader/view.js`.",
    "Routes are in `src/routes.ts`.",
    "Read `one.md/two.md`.",
    "We removed `src/legacy.ts`. It held `oldTotal()`, which no longer exists.",
    "Call `keptTotal()` and `useEffect()`.",
    "Back again: `src/back.ts`.",
  ];
  const gone = ["gen/api.ts", "vendor/reader/view.js", "src/routes.ts", "one.md", "src/back.ts"];
  const { home, project, later } = shop(lines.join("\n\n"), {
    ...Object.fromEntries(gone.map((path) => [path, path])),
    "src/legacy.ts": `${code("oldTotal")}${code("keptTotal")}useEffect(() => {\n});\n`,
    "packages/web/src/routes.ts": "",
  });
  later("Tidy", {
    ...Object.fromEntries([...gone, "src/legacy.ts"].map((path) => [path, null])),
    ".gitignore": "gen/\n",
    "src/total.py": "keptTotal = 1\n",
  });
  home.git(project.dir, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vendor/reader`);
  home.git(project.dir, "commit", "-m", "Make the reader a submodule");
  home.write(`${project.dir}/src/back.ts`, "");
  const { findings, states } = await look(home);
  expect(findings).toEqual([]);
  expect(states).toMatchObject({ "src/legacy.ts": "removed", oldTotal: "removed", useEffect: "unseen" });
});

test("a removal counts from when it reached the branch, and not if the note came after it", async () => {
  const { home, project, later } = shop("See `src/a.ts` and `src/b.ts`.", { "src/a.ts": "a", "src/b.ts": "b" });
  later("Drop a", { "src/a.ts": null }, 80);
  home.git(project.dir, "checkout", "-b", "side");
  const side = later("Drop b", { "src/b.ts": null }, 70);
  home.git(project.dir, "checkout", "-");
  home.git(project.dir, "merge", "--no-ff", "-m", "Merge", "side");
  expect((await look(home)).findings).toMatchObject([{ evidence: [{ cited: "src/b.ts", commit: side }] }]);
});

test("a tracked file is dated line by line, whatever its mtime", async () => {
  const index = ".claude/agent-memory/checker/MEMORY.md";
  const files = { "src/a.ts": code("totalOf"), "src/b.ts": "b", [index]: "- Totals: `totalOf()`\n" };
  const { home, later } = shop("", files);
  later("Drop both", { "src/a.ts": null, "src/b.ts": null });
  later("Learn more", { [index]: "- Totals: `totalOf()`\n- Ask about `src/b.ts`\n" }, 5);
  expect((await look(home)).findings).toMatchObject([{ rule: "gone-name", line: 1, path: "MEMORY.md" }]);
});

test("work that is not committed removes no name, and can bring one back", async () => {
  const { home, project, later } = shop("`totalOf()` and `taxOf()`", {
    "a.ts": code("totalOf"),
    "b.ts": code("taxOf"),
  });
  later("Tidy", { "a.ts": code("totalOf").replace("(order)", "(order, tax)"), "b.ts": null });
  fs.rmSync(`${project.dir}/a.ts`);
  home.write(`${project.dir}/new.ts`, code("taxOf"));
  expect(await look(home)).toMatchObject({ findings: [], states: { totalOf: "changed", taxOf: "changed" } });
});

test("a module that was split into a directory of its name has changed, and is not gone", async () => {
  const { home, later } = shop("See `src/cart.rs`.", { "src/cart.rs": "a\nb\n" });
  later("Split", { "src/cart.rs": null, "src/cart/mod.rs": "c\n" });
  expect(await look(home)).toMatchObject({ findings: [], states: { "src/cart.rs": "changed" } });
});

test("a report of past work is only a suggestion", async () => {
  const { home, later } = shop("In PR #123, `totalOf()` rounded twice.", { "src/a.ts": code("totalOf") });
  later("Drop", { "src/a.ts": null });
  expect((await look(home)).findings).toMatchObject([{ rule: "gone-name", severity: "info" }]);
});

test("in a shared folder a path is gone only once every project has lost it", async () => {
  const { home, project, later } = shop("See `src/a.ts`.", { "src/a.ts": "a" });
  const other = home.project("other");
  fs.symlinkSync(project.memory, other.memory, "junction");
  commit(home, other.dir, 100, "Start", { "src/a.ts": "a" });
  later("Drop", { "src/a.ts": null });
  const { workspace, findings } = await look(home);
  expect(findings).toEqual([]);
  commit(home, other.dir, 5, "Drop too", { "src/a.ts": null });
  expect(await evidenceOf(workspace).isBehind()).toBe(true);
  expect((await look(home, workspace)).findings).toHaveLength(1);
});

test("stored evidence needs no git, holds none of the note, and gives way to a new commit", async () => {
  const { home, later } = shop("Call `signOrder()`.", { "src/auth.ts": code("signOrder") });
  later("Drop", { "src/auth.ts": null });
  const first = await look(home);
  const [stored] = fs.readdirSync(`${home.state}/evidence`);
  expect(home.read(`.state/evidence/${stored}`)).not.toContain("signOrder");
  vi.stubEnv("PATH", "");
  expect((await look(home)).citations).toEqual(first.citations);
  later("Bring back", { "src/auth.ts": code("signOrder") }, 5);
  expect(await look(home)).toMatchObject({ findings: [], limits: ["missing"] });
  vi.unstubAllEnvs();
  expect(await look(home)).toMatchObject({ states: { signOrder: "changed" }, limits: [] });
});

test.each([
  ["--depth=1", "shallow", undefined],
  ["--filter=blob:none", "failed", [{ cited: "src/auth.ts" }]],
])("a clone with %s gives less, says so, and is left as it was", async (flag, limit, evidence) => {
  const body = "Call `signOrder()` in `src/auth.ts`, not `src/gen/a.ts`.";
  const files = { "src/auth.ts": code("signOrder"), "src/cart.ts": "", ".gitignore": "gen/\n" };
  const { home, project, later } = shop(body, files);
  later("Drop", { "src/auth.ts": null });
  const origin = home.path("origin");
  fs.renameSync(project.dir, origin);
  home.git(origin, "config", "uploadpack.allowFilter", "true");
  home.git(home.dir, "clone", flag, pathToFileURL(origin).href, project.dir);
  const before = home.snapshot(project.dir);
  const { findings, limits } = await look(home);
  expect(limits).toEqual([limit]);
  expect(findings).toMatchObject([{ rule: "gone-path", message: expect.stringMatching(/^Cites src\/auth.ts, which/) }]);
  expect(findings[0].evidence?.map(({ cited }) => ({ cited }))).toEqual(evidence);
  expect(home.snapshot(project.dir)).toEqual(before);
});

test.skipIf(isWindows())("no program that the repository names or brings is run", async () => {
  const files = { "src/auth.ts": code("signOrder"), "src/a.ts": "a", ".gitattributes": "* diff=own filter=own\n" };
  const { home, project, later } = shop("Call `signOrder()` in `src/auth.ts`, with `--output=x/y.ts`.", files);
  later("Drop", { "src/auth.ts": null });
  const program = home.write(`${project.dir}/bin/git`, `#!/bin/sh\n: > "${home.path("ran")}"\n`);
  fs.chmodSync(program, 0o755);
  const settings = [
    "core.fsmonitor",
    "core.pager",
    "diff.external",
    "diff.own.textconv",
    "filter.own.clean",
    "gpg.program",
  ];
  for (const name of settings) home.git(project.dir, "config", name, program);
  home.git(project.dir, "config", "log.showSignature", "true");
  home.write(`${project.dir}/src/a.ts`, "b");
  vi.stubEnv("PATH", `${project.dir}/bin:${process.env.PATH}`);
  expect((await look(home)).findings).toHaveLength(2);
  expect(home.exists("ran")).toBe(false);
  execFileSync(program);
  expect(home.exists("ran")).toBe(true);
});
