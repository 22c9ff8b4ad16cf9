// What a text cites in its repository. What became of each thing is worked out in lib/disk/git.
import { maskFences } from "./markdown/code-mask";

export interface Cited {
  kind: "path" | "name" | "script";
  /** As the note spells it. */
  text: string;
  line: number;
  /** Where `text` stands in the file's text. */
  start: number;
  end: number;
}

export interface Commit {
  /** The full id. */
  id: string;
  dateMs: number;
  subject: string;
}

/** Since the note was written. "unseen" is something that the repository is not known to have had. */
export type CitationState = "present" | "changed" | "moved" | "removed" | "unseen";

export interface Fate {
  state: CitationState;
  /** Newest first: the one that moved or removed it, or the latest few that changed it. */
  commits: Commit[];
  /** Of "changed": how many commits changed it. */
  changes?: number;
  /** Of a path: the file or directory that it means or meant, from the repository's root. */
  path?: string;
  /** Of "moved": where it is now, from the repository's root. */
  movedTo?: string;
  /** Of "unseen": there is no history to ask, and nothing else explains why the path is not there. */
  unexplained?: boolean;
}

export type Citation = Cited & Fate;

export const isGone = ({ state }: Fate) => state === "moved" || state === "removed";

const MOST_PER_FILE = 1000;
const MOST_CHARACTERS = 500_000;

const CODE_SPAN = /`([^`\n]{2,300})`/g;

/** `src`, `.github`, `@app`, `(shop)` or `[id]`. */
const SEGMENT = String.raw`(?:[.@]?[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,100}|\([\w-]{1,40}\)|\[{1,2}[\w.]{1,40}\]{1,2}(?:\.\w{1,10})?)`;
/** What may follow a path and is no part of it: `:12-20`, `#L12` or `::test_total`. */
const PLACE = String.raw`(?::~?\d[\d,:-]{0,30}|#[\w-]{1,60}|::?[A-Za-z_][\w:]{0,80}(?:\(\))?)?`;
const PATH = new RegExp(String.raw`^((?:\./|~?/|[A-Za-z]:/)?(?:${SEGMENT}/){0,20}${SEGMENT}/?)${PLACE}$`, "u");
const EXTENSION = /[^./]\.[a-z][a-z\d]{0,7}$/;
/** Without a directory, only a known extension tells `cart.ts` from `cart.total`. */
const FILE_NAME =
  /[^.]\.(?:[cm]?[jt]sx?|json5?|ya?ml|toml|mdx?|py|rb|go|rs|java|kts?|swift|cs|cc|cpp|[ch]|php|sh|ps1|sql|s?css|html|vue|svelte|astro|exs?|lua|dart|tf|proto|prisma|gradle|xml|ini)$/;

/** `total`, `cart.total()`, `Cart::total(items)`, `$TOTAL`, `TOTAL=1` or `<Total />`. */
const NAME_CHAIN = /^(?:new |await |[<$@])?([A-Za-z_]\w*(?:(?:\??\.|::|#|->)[A-Za-z_]\w*)*)(\(.*\);?|=\S*| ?\/?>)?$/;
/** A capital or an underscore tells a name from a word. */
const DISTINCT_NAME = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]|^[A-Z]+[a-z]{3}/;
const SHORTEST_NAME = 4;

const SCRIPT = /\b(?:(?:npm|pnpm|yarn|bun) run(?:-script)?|(pnpm|yarn)) ([a-z][\w:-]{0,60}\w)(?![\w:*<{/-]|\.\w)/g;
const OWN_COMMAND =
  /^(?:add|audit|ci|config|create|dedupe|dlx|exec|info|init|install|link|list|outdated|pack|patch|publish|remove|run|store|up|update|upgrade|version|why|workspaces?)$/;

type Found = Pick<Cited, "kind" | "text" | "start">;

function pathIn(word: string, start: number, isCode: boolean): Found | null {
  if (!word.includes("/") && !word.includes(".")) return null;
  const text = PATH.exec(word)?.[1];
  if (!text || text.includes("..") || text.endsWith(".")) return null;
  const isPath = text.includes("/") ? isCode || EXTENSION.test(text) : isCode && FILE_NAME.test(text);
  // `a.md/b.md` is two files, and `Node.js/Deno` is none.
  const dirs = text.slice(0, text.lastIndexOf("/") + 1);
  const isList = dirs.includes(".") && dirs.split("/").some((dir) => FILE_NAME.test(dir));
  return isPath && !isList ? { kind: "path", text, start } : null;
}

function inCodeSpan(code: string, start: number): Found[] {
  const path = pathIn(code, start, true);
  if (path) return [path];
  const [, chain, rest = ""] = NAME_CHAIN.exec(code) ?? [];
  if (!chain) return [];
  const names: Found[] = [];
  let index = 0;
  for (const text of chain.match(/\w+/g) ?? []) {
    index = chain.indexOf(text, index);
    const isCalled = rest.startsWith("(") && index + text.length === chain.length;
    const isName = text.length >= SHORTEST_NAME && (isCalled || DISTINCT_NAME.test(text));
    if (isName) names.push({ kind: "name", text, start: start + code.indexOf(chain) + index });
    index += text.length;
  }
  return names;
}

const WORD_BREAK = /[\s`*"',;|“”]/;
const LONGEST_WORD = 300;
/** A bracket, or a link up to its target. A link to Markdown is for `dead-link` to follow. */
const OPENING = /^\((?![\w-]+\)\/)|^.*\]\((?!.*\.md\b)/;

/** Goes from slash to slash: trying the pattern at every word would take most of an audit's time. */
function barePaths(prose: string): Found[] {
  const found: Found[] = [];
  let end = 0;
  for (let slash = prose.indexOf("/"); slash !== -1; slash = prose.indexOf("/", end)) {
    let start = slash;
    while (start > 0 && !WORD_BREAK.test(prose.charAt(start - 1))) start--;
    end = slash;
    while (end < prose.length && !WORD_BREAK.test(prose.charAt(end))) end++;
    // `src/*/a.ts` is a pattern, while `**src/a.ts**` is bold.
    if (end - start > LONGEST_WORD || /[^\s(*]\*+$/.test(prose.slice(Math.max(0, start - 3), start))) continue;
    const word = prose.slice(start, end);
    const opening = OPENING.exec(word)?.[0].length ?? 0;
    const path = pathIn(word.slice(opening).replace(/[).:!?]+$/, ""), start + opening, false);
    if (path) found.push(path);
  }
  return found;
}

/** `pnpm lint` counts only in code: in a sentence, "pnpm workspaces" is no command. */
function scriptsIn(text: string): Found[] {
  if (!text.includes("npm ") && !text.includes("yarn ") && !text.includes("bun ")) return [];
  return [...text.matchAll(SCRIPT)].flatMap(({ 0: command, 1: bare, 2: name = "", index }): Found[] => {
    const isCommand =
      !bare || (!OWN_COMMAND.test(name) && /(?:^|[`\n]|&& |\$ )$/.test(text.slice(Math.max(0, index - 3), index)));
    return isCommand ? [{ kind: "script", text: name, start: index + command.length - name.length }] : [];
  });
}

/** The paths, the names in code spans and the package scripts that a text cites, in its order. */
export function citedIn(whole: string): Cited[] {
  const text = whole.slice(0, MOST_CHARACTERS);
  const prose = maskFences(text);
  const inSpans: Found[] = [];
  for (const span of prose.matchAll(CODE_SPAN)) inSpans.push(...inCodeSpan(span[1] ?? "", span.index + 1));
  const found = inSpans.concat(barePaths(prose), scriptsIn(text)).sort((a, b) => a.start - b.start);
  const cited: Cited[] = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { kind, text: spelling, start } of found) {
    if (start < (cited.at(-1)?.end ?? 0)) continue;
    for (; lineEnd !== -1 && lineEnd < start; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    if (cited.push({ kind, text: spelling, start, line, end: start + spelling.length }) === MOST_PER_FILE) break;
  }
  return cited;
}

/** A moved path's new spelling, in the manner of the old one: as absolute, or as short, as that was. */
export function respelt({ text, path = "", movedTo = "" }: Citation): string {
  const slash = text.endsWith("/") ? "/" : "";
  const cited = text.slice(0, text.length - slash.length);
  if (cited.endsWith(path)) return cited.slice(0, -path.length) + movedTo + slash;
  const leftOut = path.endsWith(`/${cited}`) ? path.slice(0, -cited.length) : "";
  return (movedTo.startsWith(leftOut) ? movedTo.slice(leftOut.length) : movedTo) + slash;
}
