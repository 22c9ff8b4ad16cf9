import { expect, test } from "vitest";
import { removeLinks } from "./remove-links";

const ABOVE = "- [Z](z.md) — stays\n\n";

test.each([
  ["- [A](a.md) — hook\n  wrapped\n- b\n", "- b\n"],
  ["- 2031-04-05 [A](a.md) — hook\n- b\n", "- b\n"],
  ["- ⚠️ [A](a.md): hook\n- b\n", "- b\n"],
  ["- [A](a.md) — hook\nA paragraph about [A](a.md).\n", "A paragraph about A.\n"],
  ["[A](a.md) says never on Friday.\n", "A says never on Friday.\n"],
  ["- [Cache](a.md) is off in tests.\n", "- Cache is off in tests.\n"],
  ["- **Cache**: off. See [cache](a.md).\n", "- **Cache**: off. See cache.\n"],
  ["- [A](a.md), [B](b.md) — both\n", "- [B](b.md) — both\n"],
  ["- [B](b.md) · [A](a.md) · [C](c.md)\n", "- [B](b.md) · [C](c.md)\n"],
  ["- More in `a.md`, `b.md`\n", "- More in `b.md`\n"],
  ["| File | What |\n|---|---|\n| [A](a.md) | hook |\n", "| File | What |\n|---|---|\n"],
  ["| Topic | File | Hook |\n|---|---|---|\n| a | [A](a.md) | hook |\n", "| Topic | File | Hook |\n|---|---|---|\n"],
  [
    "- Database\n  - [A](a.md) — schema\n    - its own\n  - never on Friday\n",
    "- Database\n  - A — schema\n    - its own\n  - never on Friday\n",
  ],
  ["<!--\n- [A](a.md)\n-->\n- [A](a.md)\n", "<!--\n- [A](a.md)\n-->\n"],
  ["- [A][1] — hook\n- [B][2] — hook\n\n[1]: a.md\n[2]: b.md\n", "- [B][2] — hook\n\n[2]: b.md\n"],
  ["[Important]: never on Friday, see [A](a.md).\n", "[Important]: never on Friday, see A.\n"],
  ["- [A](a.md) — like so:\n```\nrm\n```\n", "- A — like so:\n```\nrm\n```\n"],
  ["File | What\n--- | ---\n[A](a.md) | x\n[B](b.md) | y\n", "File | What\n--- | ---\n[B](b.md) | y\n"],
  ["- [A][1] — hook\n- b\n\n[1]: <a.md>\n", "- b\n"],
  ["[unused]: a.md\n[2]: b.md\n", "[2]: b.md\n"],
  ["| Port | 80 | [A](a.md) |\n", "| Port | 80 | A |\n"],
  ["| [A](a.md) | [B](b.md) |\n", "| A | [B](b.md) |\n"],
])("without a.md, %j becomes %j", (before, after) => {
  const isTarget = ({ target }) => target === "a.md";
  expect(removeLinks(ABOVE + before, { isTarget, isOther: () => true }).text).toBe(ABOVE + after);
});
