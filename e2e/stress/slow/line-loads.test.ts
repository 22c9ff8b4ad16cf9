import fc from "fast-check";
import { expect, test } from "vitest";
import { lineLoads, loadIndex } from "@/lib/memory/client/load";

const project = (raw) => loadIndex(raw, { agent: false });

test("lineLoads is true for exactly the lines whose text loads", () => {
  const shapes = ["- @", "@", "", "<!-- @ -->", "<!--\n@\n-->", "```", "## @", `- @ ${"x".repeat(900)}`];
  const index = fc.array(fc.constantFrom(...shapes), { minLength: 100, maxLength: 300 });
  fc.assert(
    fc.property(index, fc.constantFrom("\n", "\r\n"), (parts, ending) => {
      const lines = parts.join("\n").split("\n");
      const load = project(lines.map((line, i) => line.replace("@", `(${i + 1})`)).join(ending));
      const marked = lines.flatMap((line, i) => (line.includes("@") ? [i + 1] : []));
      expect(marked.filter((n) => lineLoads(load, n))).toEqual(marked.filter((n) => load.text.includes(`(${n})`)));
    }),
  );
});
