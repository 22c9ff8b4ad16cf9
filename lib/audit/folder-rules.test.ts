import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { folderReports, jobFor, reportsToSend } from "./folder-rules";

test("reports cross to another thread and back unchanged, and their fixes make the same plans", async () => {
  const home = createHome();
  const body = "The staging database is rebuilt from fixtures every night.";
  home.project("app", {
    "a.md": note("a", { body }),
    "b.md": note("b", { body }),
    "c.md": note("c", { description: "" }),
    "MEMORY.md": `- [Gone](gone.md) — nothing\n- [A](a.md)\n- [A](a.md)\n${Array.from({ length: 220 }, (_, n) => `- Fact ${n}\n`).join("")}`,
  });
  const workspace = openWorkspace(home);
  const job = jobFor(workspace.model, workspace.model.folders[0]);
  const probes = { exists: () => false, opened: () => null };
  const describe = (reported) =>
    reported.map(([rule, { fixes = [], ...report }]) => ({
      ...report,
      rule: rule.id,
      fixes: fixes.map(({ label, apply }) => [label, workspace.plan(apply).steps.map(({ file }) => file)]),
    }));

  const sent = structuredClone(await reportsToSend(structuredClone(job), probes.exists));
  const here = describe(await folderReports(job, probes, null));
  expect(describe(await folderReports(job, probes, sent))).toEqual(here);
  expect(here.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(["dead-link", "index-overflow", "duplicate-note"]),
  );
});
