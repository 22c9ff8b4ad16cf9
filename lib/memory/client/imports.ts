import { LIMITS } from "@/lib/memory/limits";
import { type Block, blocksOf } from "@/lib/memory/markdown/blocks";
import { maskCode, maskFences } from "@/lib/memory/markdown/code-mask";
import { commentsIn } from "@/lib/memory/markdown/html-blocks";
import { replaceSpans } from "@/lib/memory/text/text";
import { clientFrontmatter } from "./client-fields";

const MOST = 1000;
const MENTION = /(?<=^|\s)@((?:[\w.-]|~\/|\/)(?:[^\s\\]|\\ ){0,5000})/g;

/** The client imports a file with one of these extensions, or with none. */
const TEXT_EXTENSIONS = new Set(
  `md txt text json yaml yml toml xml csv html htm css scss sass less js ts tsx jsx mjs cjs mts cts py pyi pyw rb erb
  rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish ps1 bat cmd env ini cfg conf config
  properties sql graphql gql proto vue svelte astro ejs hbs pug jade php pl pm lua r dart ex exs erl hrl clj cljs cljc
  edn hs lhs elm ml mli f f90 f95 for cmake make makefile gradle sbt rst adoc asciidoc org tex latex lock log diff
  patch`.split(/\s+/),
);

export function isImportable(path: string): boolean {
  const extension = /[^\\/]\.([^.\\/]*)$/.exec(path)?.[1];
  return extension === undefined || TEXT_EXTENSIONS.has(extension.toLowerCase());
}

/** The `@path` imports of an instruction file with LF line endings, in order, each once. */
export function findImports(text: string): { target: string; line: number }[] {
  if (!text.includes("@")) return [];
  const bodyStart = clientFrontmatter(text)?.bodyStart ?? 0;
  const body = text.slice(bodyStart);
  const masks = blocksOf(body).map((block) => ({ ...block, text: proseOf(body.slice(block.start, block.end), block) }));
  const prose = blank(text.slice(0, bodyStart)) + replaceSpans(body, masks);

  const imports = new Map<string, number>();
  for (const [i, line] of prose.split("\n").entries()) {
    for (const [, written = ""] of line.matchAll(MENTION)) {
      const target = written
        .replace(/#.*/, "")
        .replace(/[.,;:!?)\]]{1,20}$/, "")
        .replaceAll("\\ ", " ");
      if (target && target.length <= LIMITS.pathChars && !imports.has(target) && imports.size < MOST)
        imports.set(target, i + 1);
    }
  }
  return [...imports].map(([target, line]) => ({ target, line }));
}

const blank = (text: string) => text.replace(/[^\n]+/g, " ");

const withoutComments = (text: string) =>
  replaceSpans(
    text,
    commentsIn(text).map((span) => ({ ...span, text: blank(text.slice(span.start, span.end)) })),
  );

/** The marks of emphasis, links, quotations and tags around a mention are not part of it. */
const withoutMarks = (text: string) =>
  text
    .replace(/\b(_{1,2})(@[^\s_]{1,300})\1\b/g, " $2 ")
    .replace(/\*+|\[(?=@[^[\]\n]{1,300}\]\()|\](?=\()|^ *>|<\/?[a-z]+ ?\/?>/gm, " ");

/** A block with all that cannot hold an import blanked, line for line. */
function proseOf(source: string, { kind }: Block): string {
  if (!source.includes("@")) return source;
  if (kind === "code" || kind === "definition") return blank(source);
  if (kind === "html") {
    const isComment = source.trimStart().startsWith("<!--") && source.includes("-->");
    return isComment ? withoutComments(source) : blank(source);
  }
  // In a list item the client also looks inside code spans and comments.
  const visible = kind === "item" ? maskFences(source) : withoutComments(maskCode(source));
  return withoutMarks(visible.replaceAll("\0", " "));
}
