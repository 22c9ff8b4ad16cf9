import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/fields";
import type { Conventions } from "@/lib/memory/conventions";
import type { Content } from "@/lib/memory/draft";
import { insertEntry } from "@/lib/memory/index/add";
import { formatEntry, rewordPointer } from "@/lib/memory/index/entry-words";
import { fileNameFor } from "@/lib/memory/note/new-note";
import { readFormFields } from "@/lib/memory/note/note-edit";
import { stemOf } from "@/lib/memory/paths";
import type { Editable } from "@/lib/server/editor/editable";
import { BudgetPreview } from "./budget-preview";

interface Props {
  index: NonNullable<Editable["index"]>;
  conventions: Conventions;
  content: Content;
  /** Left out for a note that is not created yet. */
  path?: string;
  onChange(changes: Partial<Content>): void;
}

/** The note's line in the index, and what it does to the budget. */
export function EntryFields({ index, conventions, content, path, onChange }: Props) {
  const { title, hook, text } = content;
  const { name, description, type } = readFormFields(text);
  const [isAdding, setAdding] = useState(false);
  const file = path ?? fileNameFor(name, type, conventions, () => false);
  const getsEntry = !path || Boolean(title || hook);
  const added = formatEntry(
    { title: title || name || stemOf(file), path: file, hook: hook || description },
    conventions,
  );
  const unlisted = getsEntry ? insertEntry(index.text, added, conventions) : index.text;
  const after = index.line ? rewordPointer(index.text, index.line, { title, hook }, conventions) : unlisted;
  const add = () => {
    setAdding(true);
    onChange({ title: name || stemOf(file), hook: description });
  };

  return (
    <section aria-label="Index entry" className="flex flex-col gap-3 rounded-lg border bg-surface p-3">
      <div>
        <h3 className="font-semibold">{index.line || getsEntry ? "What Claude always sees" : "Index entry"}</h3>
        <p className="text-muted text-xs">
          {index.line || getsEntry
            ? `Claude reads this entry of the index at the start, and opens ${path ? "the note" : file} only if it looks relevant.`
            : "This note has no entry of its own in the index."}
        </p>
      </div>
      {index.line || getsEntry || isAdding ? (
        <div className="grid gap-3 sm:grid-cols-[1fr_2fr]">
          <Field label="Title">
            {(control) => (
              <Input
                {...control}
                autoFocus={isAdding}
                disabled={!index.hasTitle}
                value={title}
                placeholder={index.line ? undefined : name}
                onChange={({ target }) => onChange({ title: target.value })}
              />
            )}
          </Field>
          <Field label="Hook" hint="A few words that tell Claude when to open the note.">
            {(control) => (
              <Input
                {...control}
                value={hook}
                placeholder={index.line ? undefined : description}
                onChange={({ target }) => onChange({ hook: target.value })}
              />
            )}
          </Field>
        </div>
      ) : (
        <Button icon={Plus} className="self-start" onClick={add}>
          Add an entry
        </Button>
      )}
      <BudgetPreview before={index.text} after={after} format={conventions} ownLine={index.line} />
    </section>
  );
}
