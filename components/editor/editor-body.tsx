import { useRef, useState } from "react";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/states";
import { Chip } from "@/components/ui/tabs";
import type { Content, EditTarget } from "@/lib/memory/draft";
import { bodyOf } from "@/lib/memory/note/frontmatter";
import { countLines } from "@/lib/memory/text/text";
import type { Editable } from "@/lib/server/editor/editable";
import { BudgetPreview } from "./budget-preview";
import { EntryFields } from "./entry-fields";
import { type Following, followNote } from "./entry-following";
import { EntryList } from "./entry-list";
import { opensInForm } from "./form-model";
import { MarkdownField } from "./markdown-field";
import { NoteForm } from "./note-form";
import { useUndoSteps } from "./use-undo-steps";

const VIEWS = {
  note: ["Form", "Markdown", "Preview"],
  index: ["Entries", "Markdown", "Preview"],
  text: ["Markdown", "Preview"],
} as const;
type View = (typeof VIEWS)[Editable["kind"]][number];

/** A longer index opens as Markdown, which draws only the lines in view. */
const LONGEST_LIST = 1200;

interface Props {
  target: EditTarget;
  editable: Editable;
  content: Content;
  onChange(changes: Partial<Content>): void;
}

/** Every view reads and writes the one text, so switching loses nothing. */
export function EditorBody({ target, editable, content, onChange: apply }: Props) {
  const { kind, conventions, index, disk } = editable;
  const { text } = content;
  const [view, setView] = useState<View>(() => {
    if (kind === "note") return opensInForm(text) ? "Form" : "Markdown";
    return kind === "index" && text.trim() && countLines(text) <= LONGEST_LIST ? "Entries" : "Markdown";
  });
  const folderId = "folderId" in target ? target.folderId : undefined;
  const path = target.kind === "note" ? target.path : undefined;
  const onChange = useUndoSteps(content, kind, apply);
  const setText = (next: string) => onChange({ text: next });
  const following = useRef<Following>(null);
  function setTextAndEntry(next: string) {
    following.current = followNote(following.current, content, next);
    onChange({ text: next, title: following.current.title.word, hook: following.current.hook.word });
  }

  // A new note's entry is made from its name and description, so there it comes after them.
  const entry = index && conventions && <EntryFields {...{ index, conventions, content, path, onChange }} />;
  return (
    <>
      {kind === "index" && disk.version === null && (
        <Notice>
          Claude stops listing notes by itself once there is an index, so this one starts with all of them.
        </Notice>
      )}
      {kind === "index" && conventions && <BudgetPreview before={disk.text} after={text} format={conventions} />}
      {target.kind !== "new" && entry}
      <fieldset aria-label="View" className="flex gap-1.5">
        {VIEWS[kind].map((name) => (
          <Chip key={name} pressed={view === name} onClick={() => setView(name)}>
            {name}
          </Chip>
        ))}
      </fieldset>
      {view === "Form" && (
        <NoteForm
          {...{ text, folderId }}
          labels={conventions?.labels}
          isNew={target.kind === "new"}
          onChange={setTextAndEntry}
        />
      )}
      {view === "Entries" && conventions && <EntryList text={text} format={conventions} onChange={setText} />}
      {view === "Markdown" && <MarkdownField label="Markdown" value={text} folderId={folderId} onChange={setText} />}
      {view === "Preview" && <Markdown text={bodyOf(text)} folderId={folderId} from={path} />}
      {target.kind === "new" && entry}
    </>
  );
}
