import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Secret } from "./secrets";

// The comment filter would let a note hide its own secret. The two URL rules report the whole address and miss most
// schemes, so `URL_PASSWORD` stands in for them.
const LEFT_OUT = /filter-comments|basicauth|database-connection-string/;
const KINDS: Record<string, string> = {
  anthropic: "Anthropic key",
  aws: "AWS key",
  github: "GitHub token",
  gitlab: "GitLab token",
  npm: "npm token",
  openai: "OpenAI key",
  privatekey: "private key",
};

/** Shapes that the preset does not know, or knows in one length only. */
const MORE_PATTERNS: [kind: string, pattern: RegExp][] = [
  ["Anthropic key", /(?<![a-z])sk-ant-[a-z]{3,5}\d\d-[\w-]{32,400}/gi],
  ["OpenAI key", /(?<![a-z])sk-(?:(?:proj|svcacct|admin)-[\w-]{40,400}|[a-z\d]{48}\b)/gi],
  ["GitHub token", /(?<![A-Za-z])(?:gh[pousr]_[A-Za-z\d]{36,255}|github_pat_\w{60,255})/g],
  ["AWS key", /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ["AWS key", /(?<=secret[ _-]?access[ _-]?key[\s"'`*:=]{1,8})[a-z\d/+]{40}(?![a-z\d/+])/gi],
  ["JSON web token", /\beyJ[\w-]{10,2000}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}/g],
  ["Stripe key", /\b[sr]k_live_[A-Za-z\d]{20,250}/g],
  ["Google key", /\bAIza[\w-]{35}(?![\w-])/g],
  ["private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s+[A-Za-z\d+/=\s]{60,10000}-----END [A-Z ]{0,20}KEY-----/g],
];

const URL_PASSWORD = /:\/\/([^\s:/@]{0,100}):([^\s/`"]{1,200})@([\w.[\]-]{1,200})/dg;
const STAND_IN =
  /^(?:(?:my|your|the|db|some|dev|test|local)[_-]?)?(?:pass(?:word|wd)?|pwd?|secret|token|senha|(?:api[_-]?)?key|changeme|postgres|root|admin|guest|test|dev|example|redacted|x-oauth-basic|bar)(?:[_-]?(?:here|\d{1,4}))?$/i;
const VARIABLE = /^[$%]\w+%?$|\$[{(]|[{<[].*[}>\]]|^[A-Z]+(?:_[A-Z]+)+$|^[*.…•x_-]+$/;

/** `change-me-please1`, `sample_pass_2024`, `my-super-secret-1`. */
const SAMPLE =
  /(?:change|replace)[_-]?(?:me|this|with)|(?:^|[_-])(?:example|sample|dummy|fake|insecure|not[_-]a[_-]real)(?![a-z])|^(?:(?:my|your|some|super|very|strong|secure|secret|test|dev|local|pass|password|senha)[_-]?){1,5}\d{1,4}$/i;

const standsIn = (password: string) => STAND_IN.test(password) || VARIABLE.test(password) || SAMPLE.test(password);

const isPlaceholder = (value: string) =>
  /EXAMPLE|x{8}|X{8}|^[^\n]*(?:your|YOUR)[_-]|placeholder|REDACTED|\.\.\./.test(value) ||
  new Set(value.slice(-16)).size < 4;

function urlPasswords(text: string): Secret[] {
  return [...text.matchAll(URL_PASSWORD)].flatMap((match) => {
    const [, user, value = "", host = ""] = match;
    const isLocal = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|[a-z_-]+)$/i.test(host);
    if (value.length < 4 || value === user || standsIn(value) || (isLocal && !isStrong(value))) return [];
    const secret = secretAt("password in a URL", value, match.indices?.[2]?.[0] ?? 0);
    const mayBeWord = value.length < 12 && !isStrong(value);
    return [mayBeWord ? { ...secret, trace: `:${value}@` } : secret];
  });
}

const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

/** A value with no quotes round it runs into the sentence, the list or the brackets that it stands in. */
function withoutPunctuation(written: string): string {
  const value = written.replace(/,\w+=.*/, "");
  const isOutside = (char: string) =>
    ",.:;?*|".includes(char) || (char in OPENERS && !value.includes(OPENERS[char] ?? ""));
  let end = value.length;
  while (end > 0 && isOutside(value.charAt(end - 1))) end--;
  return value.slice(0, end);
}

/** `DB_PASSWORD=…` and a connection string's `Password=…;`, if the value looks like a real one. */
function assignedPasswords(text: string): Secret[] {
  return [...text.matchAll(/(?:PASSWORD|Password|password)=(["']?)([^\s;&"'`]{8,200})/g)].flatMap((match) => {
    const [whole, quote, written = ""] = match;
    const end = match.index + whole.length;
    const value = quote && text[end] === quote ? written : withoutPunctuation(written);
    const isCode = /\w[.(]\w+[.(]/.test(value);
    return isStrong(value) && !standsIn(value) && !isCode ? [secretAt("password", value, end - written.length)] : [];
  });
}

const isStrong = (value: string) => value.length >= 10 && /\d/.test(value) && /[a-z]/i.test(value);

const secretAt = (kind: string, value: string, start: number): Secret => ({
  kind,
  value,
  trace: value,
  start,
  end: start + value.length,
});

/** Runs the preset's rules through their own interface: secretlint's engine keeps timing marks for every text it sees. */
async function presetSecrets(content: string): Promise<Secret[]> {
  const found: Secret[] = [];
  for (const rule of rules.filter(({ meta }) => !LEFT_OUT.test(meta.id))) {
    const name = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
    const kind = KINDS[name] ?? `${name.charAt(0).toUpperCase()}${name.slice(1)} token`;
    const context = {
      createTranslator: () => (_id: string, data?: object) => data ?? {},
      report({ message, range: [from, to] }: { message: object; range: [number, number] }) {
        // Some ranges start at the variable's name; the message's data has the value alone.
        const named = Object.values(message).find((value) => typeof value === "string" && value.length >= 16);
        const whole: string = named && content.includes(named, from) ? named : content.slice(from, to);
        const value = name === "npm" ? withoutPunctuation(whole.replace(/[\s`"'].*/, "")) : whole;
        found.push(secretAt(kind, value, content.indexOf(value, from)));
      },
    };
    await rule.create(context as never, {}).file?.({ content, ext: ".md", filePath: "note.md" } as never);
  }
  // "xoxb-bot-token" names a kind of token; a real one has digits or mixed case.
  return found.filter(({ value }) => value.length >= 20 && /\d|[a-z][A-Z]/.test(value) && !VARIABLE.test(value));
}

/** In order and without overlap. */
export async function scanForSecrets(text: string): Promise<Secret[]> {
  const more = MORE_PATTERNS.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map((match) => secretAt(kind, match[0], match.index)),
  );
  const candidates = [...(await presetSecrets(text)), ...more, ...urlPasswords(text), ...assignedPasswords(text)]
    .filter(({ value }) => value.includes("PRIVATE KEY") || !isPlaceholder(value))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const secrets: Secret[] = [];
  for (const secret of candidates) if (secret.start >= (secrets.at(-1)?.end ?? 0)) secrets.push(secret);
  return secrets;
}
