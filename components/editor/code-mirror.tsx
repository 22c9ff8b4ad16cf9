import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { useMemory } from "@/components/data/memory";
import { rowsIn } from "@/components/data/places";
import { markdownSetup } from "./code-mirror-setup";
import { changesBetween } from "./text-changes";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** The folder whose notes `[[` offers. */
  folderId?: string;
  onChange(value: string): void;
}

export default function CodeMirror(props: Props) {
  const rows = rowsIn(useMemory(), props.folderId ?? "");
  const latest = useRef({ ...props, rows });
  latest.current = { ...props, rows };
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useEffect(() => {
    const { value, label, placeholder } = latest.current;
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((transaction) => transaction.annotation(Transaction.remote))) return;
      // At once, so that a render never brings back a value from before the last key.
      flushSync(() => latest.current.onChange(state.doc.toString()));
    });
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: value,
      extensions: [markdownSetup({ label, placeholder, rows: () => latest.current.rows }), report],
    });
    view.current = editor;
    if (document.activeElement?.matches("[aria-label=Editor]")) editor.focus();
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    const shown = view.current?.state.doc.toString() ?? props.value;
    if (shown === props.value) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    view.current?.dispatch({ changes: changesBetween(shown, props.value), annotations });
  }, [props.value]);

  return <div ref={parent} className="min-w-0" />;
}
