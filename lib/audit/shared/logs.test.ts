import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { isSessionLog, logEntriesOf } from "./logs";

function folderWith(files) {
  const home = createHome();
  home.project("shop", files);
  return openWorkspace(home).model.folders[0];
}

function logsIn(files) {
  const folder = folderWith(files);
  return folder.notes.filter((one) => isSessionLog(folder, one)).map(({ path }) => path);
}

test("a name tells a log, unless the note is feedback", () => {
  const logs = ["2024-03-01.md", "meeting-2024-03-02-pricing.md", "pr-88-review.md", "story_12.md"];
  const others = ["history-101.md", "session-cookies.md", "freeze-2024-03-01.md"];
  const files = Object.fromEntries([...logs, ...others].map((path) => [path, note("a")]));
  expect(logsIn({ ...files, "pr-90-lesson.md": note("a", { type: "feedback" }) })).toEqual(logs);
});

test("a report of a fix is a log only in a series", () => {
  const fixes = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, i) => [`cart-${i}.md`, note("a", { body: `Merged #41${i}.` })]),
    );
  expect(logsIn(fixes(2))).toEqual([]);
  expect(logsIn({ ...fixes(3), "tax.md": note("a", { description: "PR 7: rounding" }) })).toContain("tax.md");
  expect(logsIn({ ...fixes(4), "cart.md": note("cart") })).toEqual(Object.keys(fixes(4)));
});

test("the record of one review is a log, and what holds for every review is not", () => {
  const described = (description) => note("a", { description });
  const logs = {
    "cart.md": described("Audit of the cart: 2 critical, 1 low"),
    "labels.md": described("Faults found in a review on 2024-03-01"),
    "refunds-analysis.md": "# Refunds\n\nDate: 2024-03-01\n",
    "taxes.md": described("PR 12 review: rounding"),
  };
  const others = {
    "checklist.md": described("Checklist for a security review, March 2024"),
    "faults.md": described("Recurring faults, from the audit of 2024-03-01"),
    "trail.md": described("The audit log has kept each refund since 2024-03-01"),
    "ports.md": described("Open ports, as of the last audit (2024-03-01)"),
    "code-review.md": described("Two people read each change"),
  };
  expect(logsIn({ ...logs, ...others })).toEqual(Object.keys(logs));
});

test("an index's diary is its dated sections and rows, less lessons and the entries of notes", () => {
  const index = [
    "# Memory 2024-03-01",
    "## Story #12 (2024-03-01)",
    "### Files",
    "- cart.ts",
    "## Always wait for the cart (2024-03-02)",
    "- It loads late",
    "## 2024-03-03",
    "- Moved the totals",
    "## Days",
    "| Date | What |",
    "|---|---|",
    "| 2024-03-04 | Taxes |",
    "| [2024-03-05](2024-03-05.md) | Refunds |",
    "| 2024-03-06 | Coupons |",
    "## Deadlines",
    "- 2024-03-09 audit",
  ].join("\n");
  const entries = logEntriesOf(folderWith({ "MEMORY.md": index, "2024-03-05.md": "Refunds." }));
  expect(entries.map(({ kind, line, endLine }) => `${kind} ${line}-${endLine}`)).toEqual([
    "section 2-4",
    "section 7-8",
    "row 12-12",
    "row 14-14",
  ]);
  expect(entries[0].dateMs).toBe(Date.UTC(2024, 2, 1));
});
