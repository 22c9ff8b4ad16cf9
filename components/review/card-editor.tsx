import { useState } from "react";
import { call } from "@/components/data/api";
import { perform } from "@/components/data/perform";
import { FileEditor } from "@/components/editor/file-editor";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/fields";
import { useHotkeys } from "@/components/ui/hotkeys";
import { Card } from "./card";
import { inTurn, moveOn, type Question } from "./deck";

interface Props {
  card: Question;
  onClose(): void;
}

/** A saved edit answers the card. Closing without one asks it again. */
export const CardEditor = (props: Props) =>
  props.card.kind === "note" ? <NoteEditor {...props} /> : <FactEditor {...props} />;

function NoteEditor({ card, onClose }: Props) {
  const { id, version, folderId, path } = card;
  const close = async () => {
    await inTurn(async () => {
      if (await call("reviewNoteEdited", { id, version })) moveOn(card, "edit");
    });
    onClose();
  };
  return (
    <div className="panel flex h-[calc(100dvh-13rem)] min-h-96 flex-col">
      <FileEditor target={{ kind: "note", folderId, path }} onClose={close} />
    </div>
  );
}

function FactEditor({ card, onClose }: Props) {
  const [text, setText] = useState(card.body);
  const save = () =>
    inTurn(async () => {
      if (!(await perform("reviewFactEdit", { card: { id: card.id }, text }, { message: false }))) return;
      moveOn(card, "edit");
      onClose();
    });
  const cancel = () => (text === card.body || confirm("Discard your changes?")) && onClose();
  useHotkeys([
    { key: "mod+s", label: "Save", everywhere: true, run: save },
    { key: "mod+Enter", label: "Save", everywhere: true, run: save },
  ]);
  return (
    <Card card={card}>
      <div className="flex flex-col gap-3 p-4">
        <TextArea
          autoFocus
          aria-label="Text in the index"
          className="font-mono"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key }) => key === "Escape" && cancel()}
        />
        <div className="flex justify-end gap-2">
          <Button onClick={cancel}>Cancel</Button>
          <Button variant="primary" disabled={!text.trim()} onClick={save}>
            Save
          </Button>
        </div>
      </div>
    </Card>
  );
}
