// Seeded made-up prose, with word frequencies and note sizes like real ones.
let state = 1;
export const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
export const pick = (items) => items[Math.floor(random() * items.length)];

const COMMON =
  "the a to of and in is for with on not when it use run before after tests build deploy database config cache never always".split(
    " ",
  );
const SYLLABLES = "ba co di fe gu ha ki lo me nu pa qui ro sa te vi wo xa ye zu ter ing ment or al".split(" ");
const invent = () => Array.from({ length: 2 + Math.floor(random() * 3) }, () => pick(SYLLABLES)).join("");
export const WORDS = [...COMMON, ...Array.from({ length: 30_000 }, invent)];

/** Zipf's law: a word's share falls with its rank. */
export const word = () => WORDS[Math.floor(WORDS.length ** random()) - 1];
export const words = (count) => Array.from({ length: count }, word).join(" ");

function sentence() {
  const extra = pick([` \`${word()}()\``, ` — ${words(3)}`, ` in \`src/${word()}.ts\``, "", "", "", "", "", "", ""]);
  return `${words(6 + Math.floor(random() * 12))}${extra}${random() < 0.01 ? " configuração 設定" : ""}.`;
}

export function prose(length) {
  let text = "";
  while (text.length < length) text += `${pick(["- ", "- ", "\n"])}${sentence()} ${sentence()}\n`;
  return text;
}

/** Log-normal around a median of 2.8 KB. */
export function noteText(name, type, linked) {
  const gaussian = Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const labels =
    type === "feedback" || type === "project"
      ? `\n**Why:** ${sentence()}\n**How to apply:** ${sentence()} See [[${linked}]].\n`
      : "";
  const fields = random() < 0.5 ? `type: ${type}` : `metadata:\n  node_type: memory\n  type: ${type}`;
  return `---\nname: ${name}\ndescription: ${words(14)}\n${fields}\n---\n\n${prose(Math.min(100_000, 2300 * Math.exp(gaussian * 0.65))).trim()}\n${labels}`;
}
