import fc from "fast-check";
import { expect, test } from "vitest";
import { clientFields } from "@/lib/memory/client/client-fields";
import { readNoteFields } from "@/lib/memory/note/note";
import { readUsualFrontmatter } from "@/lib/memory/note/usual-frontmatter";

const STAMPS = ["originSessionId: 0b5c2f6e-1111-4222-8333-944455556666", "modified: 2031-04-05T09:30:01.250Z"];
const ODD = [..." é日🎉:#'\"\\-[]{}&*!|>%@`,?\t\xa0\x85", "---", "null", "No", "12"];

test("the short cut gives what the line reader and the client's rules give", () => {
  const piece = fc.oneof({ arbitrary: fc.constantFrom("ab", "Cd e"), weight: 3 }, fc.constantFrom(...ODD));
  const plain = fc.string({ unit: piece, minLength: 1, maxLength: 4 });
  const value = fc.oneof(
    plain,
    plain.map((text) => `"${text}"`),
  );
  const head = fc.constantFrom("", "metadata:\n", "metadata: \n  node_type: memory\n");
  let taken = 0;
  fc.assert(
    fc.property(value, value, head, fc.subarray(STAMPS), (name, description, head, stamps) => {
      const rest = ["type: user", ...stamps].map((line) => `${head && "  "}${line}\n`).join("");
      const block = `---\nname: ${name}\ndescription: ${description}\n${head}${rest}`;
      const usual = `${block}---\nBody\n`;
      const other = `${block}other: key\n---\nBody\n`;
      if (readUsualFrontmatter(usual)) taken++;
      expect(readUsualFrontmatter(other)).toBeNull();
      expect(readNoteFields(usual, 0, 0)).toEqual(readNoteFields(other, 0, 0));
      expect(clientFields(usual)).toEqual(clientFields(other));
    }),
    { numRuns: 3000 },
  );
  expect(taken).toBeGreaterThan(500);
});
