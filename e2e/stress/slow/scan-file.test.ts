import { appendFileSync } from "node:fs";
import { structuredPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createHome } from "@/e2e/support/vitest";
import { Transcript } from "@/lib/cli/demo/transcript";
import { applyEdit } from "@/lib/disk/transcripts/apply-edit";
import { type Scanned, scanFile } from "@/lib/disk/transcripts/scan-file";

const NOTE = "/home/ana/.claude/projects/-app/memory/ação.md";
const scan = (file: string, previous?: Scanned) =>
  scanFile({ file, conversation: "c", scope: { projectsDirs: [], folders: [] }, previous });
const sample = (at = 1e12) =>
  new Transcript({ cwd: "/app", at })
    .says(`Say "file_path":"${NOTE}"`)
    .write(NOTE, "um\n")
    .read(NOTE, "um\n")
    .fails("Edit", NOTE)
    .edit(NOTE, "um\n", "um", "dois");
const KINDS = ["create", "read", "failed-change", "change"];

/** The same JSON with the value at one position, counted depth first, swapped for another. */
function swapValue(line: string, position: number, value: unknown): string {
  let seen = 0;
  return JSON.stringify(JSON.parse(line), (_key, own) => (seen++ === position ? value : own));
}

test("however a transcript grows, reading it in steps gives what one reading does", () => {
  const home = createHome();
  const bytes = Buffer.from(sample().text);
  const whole = scan(home.write("whole.jsonl", bytes)).scanned;
  expect(whole.touches.map(({ kind }) => kind)).toEqual(KINDS);
  fc.assert(
    fc.property(fc.array(fc.nat(bytes.length), { maxLength: 8 }), (cuts) => {
      const file = home.write("growing.jsonl", "");
      let scanned = undefined as Scanned | undefined;
      let from = 0;
      for (const cut of [...cuts.sort((a, b) => a - b), bytes.length]) {
        appendFileSync(file, bytes.subarray(from, cut));
        scanned = scan(file, scanned).scanned;
        from = cut;
      }
      expect(scanned).toEqual(whole);
    }),
  );
});

test("damaged lines never stop the reader or hide the sound ones after them", () => {
  const home = createHome();
  const lines = sample().text.trimEnd().split("\n");
  const sound = sample(2e12).text.replaceAll("toolu_", "later_");
  const damage = fc.oneof(
    fc.constant((line: string) => line),
    fc.tuple(fc.nat(45), fc.jsonValue()).map(
      ([at, value]) =>
        (line: string) =>
          swapValue(line, at, value),
    ),
    fc.tuple(fc.nat(700), fc.string({ unit: "binary" })).map(
      ([at, junk]) =>
        (line: string) =>
          line.slice(0, at) + junk + line.slice(at + 3),
    ),
    fc.nat(700).map((at) => (line: string) => line.slice(0, at)),
  );
  fc.assert(
    fc.property(fc.array(damage, { minLength: lines.length, maxLength: lines.length }), (damages) => {
      const text = `${lines.map((line, i) => damages[i]?.(line)).join("\n")}\n${sound}`;
      const { scanned, written } = scan(home.write("fuzz.jsonl", text));
      expect(scanned.offset).toBe(Buffer.byteLength(text));
      expect(scanned.touches.slice(-4).map(({ kind }) => kind)).toEqual(KINDS);
      expect(written.slice(-2).map(({ after }) => after)).toEqual(["um\n", "dois\n"]);
    }),
    { numRuns: 1000 },
  );
});

test("an edit is rebuilt exactly or not at all, though patches show leading tabs as spaces", () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "\n", "\n\t", "\n  ", "$&", "é"), { maxLength: 12 })
    .map((parts) => parts.join(""));
  const shown = (whole: string) => whole.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  fc.assert(
    fc.property(text, text, text, (head, added, tail) => {
      const before = `x${head}OLD${tail}`;
      const after = `x${head}${added}${tail}`;
      const { hunks } = structuredPatch("", "", shown(before), shown(after));
      const result = applyEdit(before, hunks, { old_string: "OLD", new_string: added });
      const mayBeAmbiguous = (before + after).includes("\t") && (before + after).includes("  ");
      expect(mayBeAmbiguous ? (result ?? after) : result).toBe(after);
    }),
    { numRuns: 1000 },
  );
});
