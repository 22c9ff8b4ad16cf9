import { expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { taughtMoreThanOnce } from "@/lib/audit/review/taught";
import { atOnce } from "@/lib/memory/util/steps";
import { writeDemoHome } from "../../lib/cli/demo/write-demo-home";

function demoHome() {
  const home = createHome();
  writeDemoHome(openWorkspace(home).env);
  return home;
}

test("the demo has every status, and one rule taught in three projects", () => {
  const { model } = openWorkspace(demoHome());
  expect(new Set(model.projects.map(({ status }) => status))).toEqual(new Set(["present", "missing", "unknown"]));
  const groups = atOnce(taughtMoreThanOnce(model)).map(({ cards }) => cards.map(({ title }) => title).sort());
  expect(groups).toEqual([["ask-before-pushing", "check-before-push", "no-surprise-pushes"]]);
});

test("the demo gives each main check something to find", () => {
  const rules = demoHome()
    .json("check")
    .findings.map(({ rule }) => rule);
  const indexRules = ["index-overflow", "index-near-limit", "dead-link", "unindexed-note"];
  expect(rules).toEqual(expect.arrayContaining([...indexRules, "secret", "missing-project", "duplicate-note"]));
});

test("the demo's history proves a move and a removal", () => {
  const proofs = demoHome()
    .json("check")
    .findings.flatMap(({ evidence = [] }) => evidence);
  const commit = expect.stringMatching(/^[\da-f]{40}$/);
  expect(proofs).toContainEqual({ cited: "src/shipping.ts", commit, movedTo: "src/shipping/rates.ts" });
  expect(proofs).toContainEqual({ cited: "verifySignature", commit });
});

test("the demo starts with no git", async () => {
  const home = createHome();
  home.env.PATH = "";
  const server = await home.serve("--demo");
  expect((await server.request("GET", "/api/findings")).body.findings.length).toBeGreaterThan(0);
});

test("looking at it changes no byte and no mtime", async () => {
  const home = demoHome();
  const before = home.snapshot();
  const commands = [["list", "--usage"], ["context", "code/tidepool"], ["search", "push"], ["history"], ["snapshot"]];
  for (const args of commands) expect(home.run(...args).status).toBe(0);
  expect(home.run("check", "--fix", "--dry-run").stdout).not.toBe("");
  const server = await home.serve();
  expect((await server.request("GET", "/api/findings")).status).toBe(200);
  for (const { id, notes } of await server.folders()) {
    for (const { path } of notes)
      expect((await server.request("GET", `/api/folders/${id}/files/${path}`)).status).toBe(200);
  }
  await server.stop();
  expect(home.snapshot()).toEqual(before);
});

test("the renamed repository is suggested for the memory it left behind", async () => {
  const home = demoHome();
  const server = await home.serve();
  const { id } = (await server.folders()).find(({ name }) => name === "birdcount");
  const [best] = await server.call("suggestProjects", { folderId: id });
  expect(Object.values(best)).toContain(home.path("code/bird-atlas"));
});
