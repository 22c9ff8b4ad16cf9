import dynamic from "next/dynamic";

/** CodeMirror, fetched when first shown. */
export const MarkdownField = dynamic(() => import("./code-mirror"), {
  ssr: false,
  loading: () => <div className="min-h-48 rounded-md border border-control" />,
});
