import { expect, test } from "vitest";
import { FAKE_SECRETS } from "@/e2e/support/findings";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { surroundingsNow } from "@/lib/actions/audit/findings";
import { cardsOf } from "@/lib/memory/cards";
import { audit } from "./audit";

const FAULTY = note("old", { description: "Fix for PR #77", body: `See [it](gone.md). Key: ${FAKE_SECRETS.github}` });

async function folderWith(index) {
  const home = createHome();
  home.project("shop", { "MEMORY.md": index, "archive/old.md": FAULTY });
  const { model } = openWorkspace(home);
  const findings = await audit(
    model,
    surroundingsNow(() => null),
  );
  return { rules: findings.map(({ rule }) => rule), notes: model.folders.flatMap(cardsOf).filter((card) => card.note) };
}

test("an archived note raises nothing but its secret, and is not up for review", async () => {
  expect(await folderWith("- A fact\n")).toEqual({ rules: ["secret"], notes: [] });
});

test("a note in the archive that the index points to is checked as any other", async () => {
  const { rules, notes } = await folderWith("- [Old](archive/old.md) — still used\n");
  expect(rules).toEqual(expect.arrayContaining(["secret", "dead-link", "bad-frontmatter"]));
  expect(notes).toHaveLength(1);
});
