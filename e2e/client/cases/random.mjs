import { note, times } from "./parts.mjs";

/** Its own generator, so that a library update cannot change the recorded cases. */
function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}

const WORDS = [
  "build",
  "configuração",
  "日本語",
  "😀",
  "`npm test`",
  "**never**",
  "a:",
  "#7",
  "—",
  "[x]",
  '"so"',
  "it's",
];
const MARKUP = [
  ...["", "", "", "## Section", "---", "===", "```", "~~~", "<div>", "</div>", "<br>", "| a | b |", "|-|-|", "[a]: /b"],
  ...["<!-- a -->", "<!-- a -->", "<!-- a\n\nb -->", "<!-- a --> b", " <!-- a -->", "  <!-- a -->", "\t<!-- a -->"],
  ...["- <!-- a -->", "a <!-- b -->", "> a", "1. a", "  - a", "    a", "\ta", "  ", "-->"],
];

const sentence = ({ below, pick }, longest) => times(1 + below(longest), () => pick(WORDS)).join(" ");

function randomIndex(seed) {
  const roll = dice(seed);
  const { below, pick } = roll;
  const longest = pick([3, 20, 90, 200]);
  const markupShare = pick([1, 4, 8]);
  const line = (n) =>
    below(10) < markupShare
      ? pick(MARKUP)
      : `${pick([`- [Note ${n}](n${n}.md) — `, "- ", ""])}${sentence(roll, longest)}`;
  const text =
    pick(["", "", "\uFEFF", "\n"]) + pick(["", "---\nname: index\n---\n"]) + times(120 + below(200), line).join("\n");
  return text.replaceAll("\n", pick(["\n", "\r\n"]));
}

function randomNotes(seed) {
  const roll = dice(seed);
  const name = (n) => `memory:${roll.pick(["", "", "old/"])}${"n".repeat(roll.below(30))}${n}.md`;
  return Object.fromEntries(times(160, (n) => [name(n), note(sentence(roll, roll.pick([3, 40])))]));
}

const agent = "---\nname: a\ndescription: a\nmemory: local\n---\nA.";

export const randomCases = Object.fromEntries([
  ...times(30, (n) => [`index ${n}`, { files: { "memory:MEMORY.md": randomIndex(n) } }]),
  ...times(5, (n) => [
    `agent index ${n}`,
    {
      agent: "a",
      files: { ".claude/agents/a.md": agent, ".claude/agent-memory-local/a/MEMORY.md": randomIndex(100 + n) },
    },
  ]),
  ...times(5, (n) => [`notes ${n}`, { files: randomNotes(200 + n) }]),
]);
