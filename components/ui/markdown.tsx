"use client";

import { createContext, type ReactNode, useContext, useEffect, useMemo } from "react";
import { noteHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { rowsIn } from "@/components/data/places";
import { createStore } from "@/components/data/store";
import { isSlowToRender } from "@/lib/memory/markdown/render-cost";
import { INDEX_NAME } from "@/lib/memory/model";
import { languageOf } from "./language";
import type Body from "./markdown-body";
import { type LinkContext, LinksContext } from "./markdown-link";
import type { Mark } from "./markdown-marks";
import { MaskContext } from "./secrets";

// Loaded by hand rather than with `lazy`, since React holds a suspended view back for 300 ms.
const renderer = createStore<typeof Body | null>(null);
export const loadMarkdown = () => import("./markdown-body").then((module) => renderer.set(module.default));

/** The citations to mark in any text under it. */
export const MarksContext = createContext<Mark[]>([]);

function useMasked(text: string): string {
  const mask = useContext(MaskContext);
  return useMemo(() => mask(text), [mask, text]);
}

interface Props extends Partial<Pick<LinkContext, "from" | "hrefOf" | "after">> {
  text: string;
  /** The folder in which links are followed. */
  folderId?: string;
  /** The file's line on which `text` begins. */
  firstLine?: number;
}

export function Markdown({ text: whole, folderId = "", from = INDEX_NAME, hrefOf, after, firstLine = 1 }: Props) {
  const text = useMasked(whole);
  const memory = useMemory();
  const marks = useContext(MarksContext);
  const Rendered = renderer.useValue();
  useEffect(() => {
    if (!Rendered) void loadMarkdown();
  }, [Rendered]);
  const folder = memory.folders.get(folderId);
  const rows = rowsIn(memory, folderId);
  const notes = useMemo(() => rows.filter((row) => row.kind === "note"), [rows]);
  const isSlow = useMemo(() => isSlowToRender(text), [text]);

  if (isSlow)
    return (
      <PlainText text={text}>Shown as plain text: it is too large or too deeply nested to format quickly.</PlainText>
    );
  const context = folder && {
    scope: { ...folder, notes },
    from,
    after,
    hrefOf: hrefOf ?? ((path: string) => noteHref(folderId, path)),
  };
  return (
    <LinksContext value={context ?? null}>
      <div className="markdown" lang={languageOf(text)}>
        {Rendered ? (
          <Rendered text={text} firstLine={firstLine} marks={marks} />
        ) : (
          <p className="invisible whitespace-pre-wrap">{text}</p>
        )}
      </div>
    </LinksContext>
  );
}

const MOST_SHOWN = 500_000;

/** A file's text as it is. `children` is a remark above it. */
export function PlainText({ text: whole, children }: { text: string; children?: ReactNode }) {
  const text = useMasked(whole);
  return (
    <div className="flex flex-col gap-2">
      {children && <p className="text-muted text-xs">{children}</p>}
      <pre
        lang={languageOf(text)}
        className="whitespace-pre-wrap rounded-lg border bg-surface p-3 font-mono text-xs leading-5 wrap-anywhere [unicode-bidi:plaintext]"
      >
        {text.slice(0, MOST_SHOWN)}
      </pre>
      {text.length > MOST_SHOWN && (
        <p className="text-muted text-xs">Only the start is shown. Open the file in your editor for the rest.</p>
      )}
    </div>
  );
}
