import { expect, test } from "vitest";
import { bodyText } from "@/lib/audit/shared/note-kinds";
import { parseEntries } from "@/lib/memory/index/entries";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { note } from "../support/home";
import { createHome } from "../support/vitest";
import { HOSTILE_TEXTS } from "./hostile-texts";

// Nothing is timed: at this size, work that grows with the square of the text never gets to the end.
const LENGTH = Number(process.env.STRESS_BYTES ?? 150_000);

test("hostile text is listed, checked, searched and opened", { timeout: LENGTH }, async () => {
  const home = createHome();
  const server = await home.serve();
  for (const [name, make] of Object.entries(HOSTILE_TEXTS)) {
    const text = make(LENGTH);
    const { dir, memory } = home.project("shop", { "MEMORY.md": text, "a.md": text, "b.md": note("haystack") });
    home.write(`${dir}/CLAUDE.md`, text);
    await server.call("sync", { cursor: null, rescan: true });
    const folderId = await server.folderId(memory);
    expect(await server.call("note", { folderId, path: "a.md" }), name).toMatchObject({ problem: null });
    expect((await server.request("GET", "/api/findings")).status, name).toBe(200);
    expect((await server.request("GET", "/api/search?q=haystack")).body.results, name).toHaveLength(1);
  }
});

test("a file with thousands of faults gets a bounded number of findings and repairs", () => {
  const home = createHome();
  const links = Array.from({ length: 1500 }, (_, i) => `[b](gone/${i}/memory/b.md)\n`).join("");
  home.project("shop", {
    "MEMORY.md": "- [a](a.md)\n- [b](b.md)\n",
    "a.md": note("a", { body: `${links}\n${"x".repeat(2_000_000)}` }),
    "b.md": note("b"),
  });
  const { findings, fixed } = home.json("check", "--fix", "--dry-run");
  expect(findings.filter(({ rule }) => rule === "dead-link")).toHaveLength(1000);
  expect(fixed).toMatchObject({ summary: "Fix 26 findings", notices: [expect.stringContaining("Fix again")] });
});

test("millions of lines overflow no stack", () => {
  expect(readRuleForm(HOSTILE_TEXTS.headings(8_000_000)).why).toBeNull();
  expect(parseEntries(`a${"\n b".repeat(2_600_000)}\n\nc`)[0].text).toHaveLength(7_800_001);
  expect(bodyText({ text: HOSTILE_TEXTS["blank lines in a value"](8_000_000), shape: "flat" })).toBe("needle");
});
