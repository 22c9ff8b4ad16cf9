import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { markdown } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import { activeHotkeys } from "@/components/ui/hotkeys";
import { stemOf } from "@/lib/memory/paths";
import type { Row } from "@/lib/server/browse/views";

const colour = (name: string) => `var(--color-${name})`;

const THEME = EditorView.theme({
  "&": { border: `1px solid ${colour("control")}`, borderRadius: "6px", fontSize: "0.8125rem" },
  "&.cm-focused": { outline: `2px solid ${colour("accent")}`, outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  ".cm-content": { minHeight: "12rem", padding: "8px 2px", outline: "none" },
  ".cm-cursor": { borderLeftColor: colour("ink") },
  ".cm-placeholder": { color: colour("muted") },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: `color-mix(in srgb, ${colour("accent")} 25%, transparent)`,
  },
  ".cm-tooltip": { background: colour("canvas"), border: `1px solid ${colour("control")}`, borderRadius: "6px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: colour("accent-soft"), color: colour("ink") },
});

const HIGHLIGHT = HighlightStyle.define([
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.link, tags.url], color: colour("accent") },
  { tag: [tags.processingInstruction, tags.comment, tags.meta, tags.quote], color: colour("muted") },
]);

/** Without this, Markdown reads frontmatter as a rule and a heading. */
const language = markdown({
  completeHTMLTags: false,
  extensions: {
    defineNodes: [{ name: "Frontmatter", block: true, style: tags.meta }],
    parseBlock: [
      {
        name: "Frontmatter",
        before: "HorizontalRule",
        parse(context, line) {
          const isFence = () => line.text.trimEnd() === "---";
          if (context.lineStart > 0 || !isFence()) return false;
          while (context.nextLine() && !isFence());
          const end = context.lineStart + line.text.length;
          context.nextLine();
          context.addElement(context.elt("Frontmatter", 0, end));
          return true;
        },
      },
    ],
  },
});

const completeLinks =
  (rows: () => Row[]): CompletionSource =>
  (context) => {
    const typed = context.matchBefore(/\[\[[^[\]|\n]*/);
    if (!typed) return null;
    const closing = context.state.sliceDoc(context.pos, context.pos + 2) === "]]" ? "" : "]]";
    const options = rows()
      .filter(({ kind }) => kind === "note")
      .map(({ name, path, type }) => {
        const label = name && !/[[\]|…]/.test(name) ? name : stemOf(path);
        return { label, detail: type ?? undefined, apply: label + closing };
      });
    return { from: typed.from + 2, options, validFor: /^[^[\]|\n]*$/ };
  };

/** CodeMirror has its own use for this key, and the page's must win. */
const saveAndClose = {
  key: "Mod-Enter",
  run: () =>
    Boolean(
      activeHotkeys()
        .find(({ key }) => key === "mod+Enter")
        ?.run(),
    ),
};

export const markdownSetup = ({ label, placeholder, rows }: { label: string; placeholder?: string; rows(): Row[] }) => [
  minimalSetup,
  Prec.high(keymap.of([saveAndClose])),
  language,
  THEME,
  syntaxHighlighting(HIGHLIGHT),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  showPlaceholder(placeholder ?? ""),
  autocompletion({ override: [completeLinks(rows)], icons: false, interactionDelay: 0 }),
];
