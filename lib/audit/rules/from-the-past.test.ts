import { expect, test } from "vitest";
import { daysAgo, note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { surroundingsOf } from "@/lib/actions/audit/findings";
import { audit } from "@/lib/audit/audit";
import { Transcript } from "@/lib/cli/demo/transcript";
import { catchUpWithTranscripts } from "@/lib/disk/transcripts/catch-up";

const findingsOf = async (workspace, rule) =>
  (await audit(workspace.model, surroundingsOf(workspace))).filter((finding) => finding.rule === rule);

test("an entry that Claude failed to open is reported, unless it opened later or is a dead link", async () => {
  const home = createHome();
  const index = "- [Guide](guide.md) — setup\n- Taxes are in `taxes`\n- [A](a.md) — a\n- [B](b.md) — b\n";
  const shop = home.project("shop", { "MEMORY.md": index, "a.md": note("a") });
  home.write(`${shop.dir}/guide.md`, "Setup.");
  const talk = new Transcript({ cwd: shop.dir, at: daysAgo(-1) }).says("Hello.");
  for (const path of ["guide.md", "taxes.md", "a.md", "b.md", "guess.md"]) talk.fails("Read", shop.file(path));
  talk.read(shop.file("a.md")).fails("Read", shop.file("a.md"), "The user refused.").save(home.slugDir(shop.dir));
  const workspace = openWorkspace(home);
  await catchUpWithTranscripts(workspace);
  expect(await findingsOf(workspace, "failed-open")).toMatchObject([
    { line: 1, message: expect.stringContaining("is in the repository") },
    { line: 2 },
  ]);
});

test("blanked fields come back from history, and the newer text stays", async () => {
  const home = createHome();
  const { file } = home.project("shop", { "a.md": note("Retries", { type: "feedback" }) });
  const workspace = openWorkspace(home);
  const blanked = '---\nname: ""\nmetadata:\n  node_type: memory\n---\n\nNewer text.\n';
  await workspace.apply(
    workspace.plan((plan) => {
      plan.save(file("a.md"), blanked);
      return "Blank";
    }),
  );
  const [finding] = await findingsOf(workspace, "blank-frontmatter");
  await workspace.apply(workspace.plan(finding.fixes[0].apply));
  const [restored] = workspace.model.folders[0].notes;
  expect(restored).toMatchObject({ name: "Retries", description: "About Retries", type: "feedback" });
  expect(restored.text).toContain("Newer text.");
});
