import { call } from "@/components/data/api";
import { perform } from "@/components/data/perform";
import { FactForm } from "@/components/editor/fact-form";
import { FileEditor } from "@/components/editor/file-editor";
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
  async function save(text: string) {
    let isSaved = false;
    await inTurn(async () => {
      isSaved = Boolean(await perform("reviewFactEdit", { card: { id: card.id }, text }, { message: false }));
      if (isSaved) moveOn(card, "edit");
    });
    return isSaved;
  }
  const target = { kind: "fact", folderId: card.folderId, cardId: card.id } as const;
  return (
    <Card card={card}>
      <div className="p-4">
        <FactForm target={target} original={card.body} onSave={save} onClose={onClose} />
      </div>
    </Card>
  );
}
