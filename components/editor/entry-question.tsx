import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/fields";
import type { Content } from "@/lib/memory/draft";
import { outdatesEntry } from "@/lib/memory/similarity/drift";
import { statementsIn } from "@/lib/memory/similarity/statements";
import { oneLine, plainText, shorten, withoutKeys } from "@/lib/memory/text/words";
import type { Editable } from "@/lib/server/editor/editable";

const LONGEST_HOOK = 150;

export function leavesEntryBehind(editable: Editable | undefined, content: Content | undefined): boolean {
  if (!editable?.index?.line || !content) return false;
  const { disk } = editable;
  return content.title === disk.title && content.hook === disk.hook && outdatesEntry(content, disk.text, content.text);
}

interface Props {
  content: Content;
  hasTitle: boolean;
  /** With the entry's new words, or none to leave it. */
  onSave(changes: Partial<Content>): void;
  onClose(): void;
}

/** Asked on saving, when the rule has changed and the entry has not. */
export function EntryQuestion({ content, hasTitle, onSave, onClose }: Props) {
  const [title, setTitle] = useState(content.title);
  const [hook, setHook] = useState(() =>
    shorten(withoutKeys(oneLine(statementsIn(content.text)[0]?.text ?? "")), LONGEST_HOOK),
  );
  const saveBoth = () => onSave({ title, hook });
  const footer = (
    <>
      <Button onClick={() => onSave({})}>Keep the entry</Button>
      <Button variant="primary" onClick={saveBoth}>
        Update the entry
      </Button>
    </>
  );
  return (
    <Dialog title="Change the entry too?" onClose={onClose} footer={footer}>
      <p>You changed the rule, but Claude always sees the entry, and that still says:</p>
      <blockquote dir="auto" className="border-s-2 ps-3 text-muted wrap-anywhere">
        {plainText([content.title, content.hook].filter(Boolean).join(" — "))}
      </blockquote>
      {hasTitle && (
        <Field label="New title">
          {(control) => <Input {...control} value={title} onChange={({ target }) => setTitle(target.value)} />}
        </Field>
      )}
      <Field label="New hook">
        {(control) => (
          <Input
            {...control}
            data-autofocus
            value={hook}
            onChange={({ target }) => setHook(target.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.nativeEvent.isComposing && saveBoth()}
          />
        )}
      </Field>
    </Dialog>
  );
}
