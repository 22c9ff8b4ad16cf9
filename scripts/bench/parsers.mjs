import { importSource } from "./packed.mjs";
import { median, report, timed } from "./report.mjs";
import { prose, words } from "./text.mjs";

const SMALL = 100_000;
/** Larger input falls out of the processor's caches, which is not the parser's doing. */
const NOISE = 1.5;

const lines = (make) => (length) => {
  let text = "";
  for (let i = 0; text.length < length; i++) text += `${make(i)}\n`;
  return text;
};

export async function measureParsers({ dir }) {
  const lib = await importSource(
    dir,
    "parsers",
    ["note/frontmatter", "index/entries", "markdown/links", "note/rule-form", "client/load"].map(
      (name) => `memory/${name}`,
    ),
  );
  const index = lines((i) => (i % 20 ? `- [${words(3)}](n${i}.md) — ${words(10)}` : `<!-- ${words(3)} -->`));
  const parsers = {
    frontmatter: [lib.readFrontmatter, (length) => `---\n${lines((i) => `key${i}: ${words(5)}: x`)(length)}---\n`],
    entries: [lib.parseEntries, index],
    links: [lib.findLinks, index],
    "rule form": [lib.readRuleForm, (length) => `${prose(length / 2)}\n**Why:** ${prose(length / 2)}`],
    "load budget": [(text) => lib.loadIndex(text, { agent: false }), index],
  };
  for (const [name, [parse, make]] of Object.entries(parsers)) {
    // The same bytes in total, and all results kept, so that both sides give the collector the same work.
    const perByte = async (length) => {
      const texts = Array.from({ length: (SMALL * 10) / length }, () => make(length));
      return ((await median(15, () => timed(() => texts.map((text) => parse(text))))) * 1e6) / (SMALL * 10);
    };
    const small = await perByte(SMALL);
    report(`Cost per byte at 10 × the input: ${name}`, await perByte(SMALL * 10), small * NOISE, {
      unit: "ns",
      of: `${NOISE} × at 100 KB`,
    });
  }
}
