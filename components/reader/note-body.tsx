import type { ReactNode } from "react";
import { Markdown, PlainText } from "@/components/ui/markdown";
import { isSlowToRender } from "@/lib/memory/markdown/render-cost";
import { readFrontmatter } from "@/lib/memory/note/frontmatter";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import { isMarkdownPath } from "@/lib/memory/paths";
import { lineAt } from "@/lib/memory/text/text";

interface Props {
  /** The whole file. */
  text: string;
  type: string | null;
  folderId: string;
  from: string;
  hrefOf?(path: string): string;
}

/** A note's text; one that has a why or a how is laid out in its parts. */
export function NoteBody({ text, type, ...links }: Props) {
  const bodyStart = readFrontmatter(text)?.bodyStart ?? 0;
  if (!isMarkdownPath(links.from)) return <PlainText text={text} />;
  if (!text.slice(bodyStart).trim()) return <p className="text-muted">This note has no text.</p>;
  const span = (start: number, end = text.length) =>
    text.slice(start, end).trim() && (
      <Markdown key={start} text={text.slice(start, end)} firstLine={lineAt(text, start)} {...links} />
    );

  const form = (type === "feedback" || type === "project") && !isSlowToRender(text) ? readRuleForm(text) : null;
  if (!form?.fits || !(form.why || form.howToApply)) return span(bodyStart);

  const parts = [form.rule, form.why, form.howToApply]
    .flatMap((part) => (part?.value ? part : []))
    .sort((a, b) => a.start - b.start);
  const blocks: ReactNode[] = [];
  let shown = bodyStart;
  for (const part of parts) {
    const isRule = part === form.rule;
    blocks.push(
      span(shown, part.labelStart),
      <div key={`part ${part.start}`} className={isRule ? "rounded-lg border bg-surface px-4 py-3" : undefined}>
        <h3 className="mb-1 font-semibold text-muted text-xs uppercase tracking-wide">
          {isRule && type === "project" ? "Fact" : part.title}
        </h3>
        <Markdown text={part.value} firstLine={lineAt(text, part.start)} {...links} />
      </div>,
    );
    shown = part.end;
  }
  return <div className="flex flex-col gap-4">{[...blocks, span(shown)]}</div>;
}
