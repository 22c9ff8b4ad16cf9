export type Labelled = "why" | "howToApply";
export type RuleLabels = Record<Labelled, string>;

const LANGUAGES = [
  { why: ["Why", "Why it matters", "Why this matters"], howToApply: ["How to apply", "How to apply it"] },
  { why: ["Por quê", "Por que", "Porquê", "Porque", "Motivo"], howToApply: ["Como aplicar"] },
  { why: ["Por qué"], howToApply: ["Cómo aplicarlo", "Cómo aplicar"] },
  { why: ["Pourquoi"], howToApply: ["Comment l'appliquer", "Comment l’appliquer", "Comment appliquer"] },
  { why: ["Perché"], howToApply: ["Come applicare", "Come applicarlo"] },
  { why: ["Warum"], howToApply: ["Wie anwenden"] },
  { why: ["为什么"], howToApply: ["如何应用"] },
  { why: ["なぜ", "理由"], howToApply: ["適用方法"] },
];
export const ENGLISH_LABELS: RuleLabels = { why: "**Why:**", howToApply: "**How to apply:**" };

const KNOWN = new Map(
  LANGUAGES.flatMap((language) =>
    (["why", "howToApply"] as const).flatMap((key) =>
      language[key].map((title) => [title.toLowerCase(), { key, language }] as const),
    ),
  ),
);
const WORDS = [...KNOWN.keys()].flatMap((title) => [title, title.normalize("NFD")]).join("|");
/** What may stand before a label on its line: a quote mark, a bullet, a number. */
const LEAD = "[ \\t]{0,8}(?:> ?)?(?:[-*+] |\\d\\. )?";
const SPACE = "[ \\u00a0\\u202f]?";
const BOLD = "(?:\\*\\*|__)";
const LABEL = new RegExp(
  [
    `^#{1,6} ${BOLD}?(${WORDS})${SPACE}[:：?]?${BOLD}? ?$`,
    `(?:^${LEAD})?${BOLD}(${WORDS})(?: \\([^()\\n]{1,60}\\))?(?:${SPACE}[:：?]${BOLD}|${BOLD}${SPACE}[:：]|${BOLD}$)`,
    `^${LEAD}[*_](${WORDS})(?:${SPACE}[:：][*_]|[*_]${SPACE}[:：])`,
    `^(?:[-*] )?(${WORDS})${SPACE}[:：]`,
    `(?<=[.!] )(${WORDS})[:：]`,
  ].join("|"),
  "gim",
);

/** The why and how-to-apply labels of a text whose code is masked, in order. */
export function findLabels(masked: string) {
  const labels = [...masked.matchAll(LABEL)].flatMap((match) => {
    const title = match.slice(1).find(Boolean) ?? "";
    const known = KNOWN.get(title.normalize("NFC").toLowerCase());
    return known ? [{ ...known, title, label: match[0], labelStart: match.index, inProse: Boolean(match.at(-1)) }] : [];
  });
  // A bare "Why:" in mid-line is only a word when the note has a proper label for it.
  const proper = new Set(labels.flatMap(({ key, inProse }) => (inProse ? [] : key)));
  return labels.filter(({ key, inProse }) => !inProse || !proper.has(key));
}

/** The label for `key` in the language and markup of one that the note has. */
export function labelLike(model: ReturnType<typeof findLabels>[number] | undefined, key: Labelled): string {
  if (!model) return ENGLISH_LABELS[key];
  return model.label.replace(/ \(.*\)/, "").replace(model.title, model.language[key][0] ?? "");
}
