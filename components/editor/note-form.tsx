import { useState } from "react";
import { Field, Input, Select } from "@/components/ui/fields";
import { PlainText } from "@/components/ui/markdown";
import { isNoteType, NOTE_TYPES } from "@/lib/memory/model";
import { readRuleForm } from "@/lib/memory/note/rule-form";
import type { RuleLabels } from "@/lib/memory/note/rule-labels";
import { carryOver, type Form, openForm, otherSections, typeInto } from "./form-model";
import { MarkdownField } from "./markdown-field";
import { SteadyTextArea } from "./steady-text-area";
import { TYPE_GUIDES } from "./type-guides";

interface Props {
  text: string;
  folderId?: string;
  /** The folder's own, for a note that has none yet. */
  labels?: RuleLabels;
  isNew: boolean;
  onChange(text: string): void;
}

const wordsOfLabel = (label: string) => label.replace(/^[^\p{L}]+|[*_:：?\s]+$/gu, "");

export function NoteForm({ text, folderId, labels, isNew, onChange }: Props) {
  const [typed, setTyped] = useState(() => openForm(text));
  const form = typed.text === text ? typed : carryOver(typed, text);
  if (form !== typed) setTyped(form);
  const { fields } = form;
  const [ownType] = useState(fields.type);
  const set = (changes: Partial<Form["fields"]>) => {
    const next = typeInto(form, changes, labels);
    setTyped(next);
    onChange(next.text);
  };
  const bind = (key: keyof Form["fields"]) => ({
    value: fields[key],
    onChange: ({ target }: { target: { value: string } }) => set({ [key]: target.value }),
  });

  const guide = isNoteType(fields.type) ? TYPE_GUIDES[fields.type] : null;
  const own = readRuleForm(form.opened);
  const shownLabels = own.why || own.howToApply ? own.labels : (labels ?? own.labels);
  const others = form.layout === "rule" ? otherSections(form.opened) : "";
  const startsAtName = isNew || form.layout === "body";
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-[1fr_9rem]">
        <Field label="Name">
          {(control) => <Input {...control} {...bind("name")} data-autofocus={startsAtName || undefined} />}
        </Field>
        <Field label="Type">
          {(control) => (
            <Select {...control} {...bind("type")} className="h-8 border-control/45 contrast-more:border-control">
              {[...new Set([...NOTE_TYPES, ownType, fields.type])].map((type) => (
                <option key={type} value={type}>
                  {type || "no type"}
                </option>
              ))}
            </Select>
          )}
        </Field>
      </div>
      <Field label="Description" hint="One line that tells Claude when this note matters.">
        {(control) => (
          <SteadyTextArea
            {...control}
            rows={1}
            className="min-h-8!"
            value={fields.description}
            onChange={({ target }) => set({ description: target.value.replaceAll("\n", " ") })}
            onKeyDown={(event) => event.key === "Enter" && !event.ctrlKey && !event.metaKey && event.preventDefault()}
          />
        )}
      </Field>
      {form.layout === "rule" ? (
        <>
          <Field label={fields.type === "project" ? "Fact or decision" : "Rule"}>
            {(control) => <SteadyTextArea {...control} {...bind("rule")} placeholder={guide?.body} data-autofocus />}
          </Field>
          <Field label={wordsOfLabel(shownLabels.why)}>
            {(control) => <SteadyTextArea {...control} {...bind("why")} placeholder={guide?.why} />}
          </Field>
          <Field label={wordsOfLabel(shownLabels.howToApply)}>
            {(control) => <SteadyTextArea {...control} {...bind("howToApply")} placeholder={guide?.howToApply} />}
          </Field>
          {others && <PlainText text={others}>The rest of the note stays as it is. Edit it under Markdown.</PlainText>}
        </>
      ) : (
        <div className="flex flex-col gap-1">
          <p className="font-medium">Text</p>
          <MarkdownField
            label="Text"
            value={fields.body}
            placeholder={guide?.body}
            folderId={folderId}
            onChange={(body) => set({ body })}
          />
        </div>
      )}
    </>
  );
}
