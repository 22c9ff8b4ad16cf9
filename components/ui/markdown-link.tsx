import { type ComponentProps, createContext, type ReactNode, useContext } from "react";
import type { Link } from "@/lib/memory/markdown/links";
import { type LinkScope, resolveLink } from "@/lib/memory/markdown/resolve-link";
import { isMarkdownPath } from "@/lib/memory/paths";
import { AppLink } from "./app-link";

export interface LinkContext {
  scope: LinkScope;
  /** The file that the text is from. */
  from: string;
  hrefOf(path: string): string;
  /** Drawn after a link to a note. */
  after?(path: string): ReactNode;
}

export const LinksContext = createContext<LinkContext | null>(null);

type Props = ComponentProps<"a"> & { "data-kind"?: Link["kind"]; "data-target"?: string };

/** Only web and mail addresses, and notes of the folder, become links. Anything else stays text. */
export function MarkdownLink({ href = "", children, "data-kind": kind = "file", "data-target": target = href }: Props) {
  const context = useContext(LinksContext);
  if (kind === "file" && /^(?:https?:\/\/|mailto:)/i.test(href)) {
    return (
      <a href={href} title={href} target="_blank" rel="noreferrer" className="link">
        {children}
      </a>
    );
  }
  const found = context && resolveLink(context.scope, context.from, { kind, target });
  if (context && found?.to === "file") {
    return (
      <>
        <AppLink href={context.hrefOf(found.path)} className="link">
          {children}
        </AppLink>
        {context.after?.(found.path)}
      </>
    );
  }
  if (kind === "mention") return children;
  if (kind === "wiki") return <span title="No note has this name">[[{children}]]</span>;
  return (
    <span title={target} className="underline decoration-dotted underline-offset-2">
      {children}
      {found?.to === "nothing" && isMarkdownPath(found.path) && (
        <span className="text-danger text-xs"> (file is gone)</span>
      )}
    </span>
  );
}
