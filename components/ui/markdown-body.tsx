import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { MarkdownLink } from "./markdown-link";
import { type Mark, markCitations } from "./markdown-marks";
import { noteSyntax } from "./markdown-syntax";

// A note was written by a model that read the web: raw HTML stays text, and no image is ever fetched.
const COMPONENTS: Components = {
  a: MarkdownLink,
  img: ({ alt, src }) => <span className="text-muted">[image: {alt || String(src)}]</span>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  table: ({ children }) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, and the keyboard must be able to.
    <div className="table-scroll" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

interface Props {
  text: string;
  firstLine: number;
  marks: Mark[];
}

export default memo(function MarkdownBody({ text, firstLine, marks }: Props) {
  return (
    <ReactMarkdown
      remarkPlugins={[
        [remarkGfm, { singleTilde: false }],
        [noteSyntax, { firstLine }],
        [markCitations, { marks }],
      ]}
      components={COMPONENTS}
    >
      {text}
    </ReactMarkdown>
  );
});
