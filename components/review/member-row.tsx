import clsx from "clsx";
import { ChevronDown, ChevronRight, Pencil } from "lucide-react";
import { useEffect, useRef } from "react";
import { FindingRow } from "@/components/audit/finding-row";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import { Pending } from "@/components/ui/states";
import { INDEX_NAME } from "@/lib/memory/model";
import { Card } from "./card";
import { CardEditor } from "./card-editor";
import type { Member } from "./decision";

interface Props {
  member: Member;
  /** Null where there is nothing to choose. */
  isTicked: boolean | null;
  isOpen: boolean;
  isEditing: boolean;
  onTick(): void;
  onOpen(): void;
  onEdit(isEditing: boolean): void;
}

/** One thing in a decision, which opens in place. */
export function MemberRow({ member, isTicked, isOpen, isEditing, onTick, onOpen, onEdit }: Props) {
  const { title, why, cardId, folderName } = member;
  const readOnly = useReadOnly();
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isOpen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li>
      <div ref={row} className="flex min-h-8 scroll-mt-12 scroll-mb-72 items-center gap-2 px-3">
        {isTicked !== null && (
          <input
            type="checkbox"
            aria-label={title}
            className="size-3.5 shrink-0"
            checked={isTicked}
            onChange={onTick}
          />
        )}
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex min-h-8 min-w-0 flex-1 items-center gap-2 text-start"
          onClick={onOpen}
        >
          <Chevron aria-hidden className="size-3.5 shrink-0 text-muted" />
          <bdi className={clsx("min-w-0 truncate font-medium", why && !isOpen && "sm:max-w-1/2 sm:shrink-0")}>
            {title}
          </bdi>
          {!isOpen && <bdi className="min-w-0 truncate text-muted max-sm:hidden">{why}</bdi>}
          {folderName && (
            <bdi className="ms-auto max-w-40 shrink-0 truncate text-muted text-xs max-sm:hidden">{folderName}</bdi>
          )}
        </button>
        {isOpen && cardId && !isEditing && !readOnly && (
          <Button variant="quiet" icon={Pencil} hotkey="E" onClick={() => onEdit(true)}>
            Edit
          </Button>
        )}
      </div>
      {isOpen && (
        <div className="bg-surface p-3">
          {cardId ? (
            <MemberCard id={cardId} remark={member.remark} isEditing={isEditing} onClose={() => onEdit(false)} />
          ) : (
            <Rest member={member} />
          )}
        </div>
      )}
    </li>
  );
}

function MemberCard({
  id,
  remark,
  isEditing,
  onClose,
}: {
  id: string;
  remark?: string;
  isEditing: boolean;
  onClose(): void;
}) {
  const { data: card, error } = useCall("reviewQuestion", { id });
  // The editor compares with the version that it opened, also after a save.
  const opened = useRef(card);
  if (!isEditing || !opened.current) opened.current = card;
  // A save may settle the finding and take the card away, and the editor with it.
  const close = useRef(onClose);
  useEffect(() => () => close.current(), []);
  if (!card || !opened.current) return <Pending error={error} />;
  return isEditing ? <CardEditor card={opened.current} onClose={onClose} /> : <Card card={card} remark={remark} />;
}

function Rest({ member: { text, quote, findings, folderId } }: { member: Member }) {
  if (text && folderId) return <Markdown text={text} folderId={folderId} from={INDEX_NAME} />;
  return (
    <>
      {quote && (
        <blockquote dir="auto" className="mb-3 border-warn/50 border-s-2 ps-2 wrap-anywhere">
          {quote}
        </blockquote>
      )}
      <ul className="panel divide-y">
        {findings.map((finding) => (
          <FindingRow key={finding.id} finding={finding} scope={{}} dismissed={false} alone />
        ))}
      </ul>
    </>
  );
}
