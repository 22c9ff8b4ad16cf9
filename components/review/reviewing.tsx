import { Archive, ArrowUp, Check, ClipboardCopy, Clock, Copy, Ellipsis, Pencil, Trash2, Undo2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useNavigate } from "@/components/data/address";
import { call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { useHotkeys, useNoKeyRepeat } from "@/components/ui/hotkeys";
import { Menu } from "@/components/ui/menu";
import { Pending } from "@/components/ui/states";
import { copyText } from "@/components/ui/toast";
import { Card } from "./card";
import { CardEditor } from "./card-editor";
import { inTurn, moveOn, play, type Question, type Review, useDeck } from "./deck";
import { Progress } from "./progress";
import { PromoteDialog } from "./promote-dialog";
import { scopeActions } from "./scope-actions";
import { RefreshToggle } from "./settings";

export function Reviewing({ review }: { review: Review }) {
  const { card, actions, left, canUndo } = useDeck(review);
  const [open, setOpen] = useState<{ tool: "edit" | "promote"; card: Question } | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const isEditing = open?.tool === "edit";
  const navigate = useNavigate();
  const taught = { label: "Rules taught more than once", icon: Copy, run: () => navigate("/review?view=taught") };
  useNoKeyRepeat();
  useEffect(() => void scroller.current?.scrollTo(0, 0), [card?.id]);
  useEffect(() => {
    if (!isEditing) scroller.current?.focus();
  }, [isEditing]);

  const answers = [
    { key: "k", label: "Keep", icon: Check, variant: "primary", run: () => play("keep") },
    { key: "e", label: "Edit", icon: Pencil, variant: "plain", run: () => card && setOpen({ tool: "edit", card }) },
    {
      key: "p",
      label: "Promote",
      icon: ArrowUp,
      variant: "plain",
      run: () => card && setOpen({ tool: "promote", card }),
    },
    { key: "a", label: "Archive", icon: Archive, variant: "plain", run: () => play("archive") },
    { key: "d", label: "Delete", icon: Trash2, variant: "danger", run: () => play("delete") },
    { key: "l", label: "Later", icon: Clock, variant: "plain", run: () => play("later") },
  ] as const;
  const copy = () => card && copyText(card.prompt, "a prompt to paste into Claude Code");
  const finish = () => inTurn(() => call("setReviewPhase", { phase: "ended" }));
  const others = [
    { key: "u", label: "Undo the last step", run: () => canUndo && play("undo") },
    { key: "c", label: "Copy as prompt", run: copy },
    { key: "f", label: "Finish the review", run: finish },
  ];
  useHotkeys(open ? [] : [...answers, ...others]);

  const total = actions.length + left;
  const position = `${formatNumber(Math.min(actions.length + 1, total))} of ${formatNumber(total)}`;
  return (
    <>
      <div className="overflow-hidden border-b [scrollbar-gutter:stable] shrink-0">
        <div className="mx-auto flex max-w-6xl flex-col gap-3 px-4 pt-5 pb-3 sm:px-8">
          <div className="flex flex-wrap items-center gap-x-3">
            <h1 className="flex-1 whitespace-nowrap font-semibold text-xl tracking-tight">Is this still true?</h1>
            <p role="status" className="text-muted tabular-nums">
              {position}
              <span className="sr-only">: {card && `${card.title}. ${card.reasons[0]?.text}`}</span>
            </p>
            <Button variant="quiet" hotkey="F" disabled={isEditing} onClick={finish}>
              Finish
            </Button>
          </div>
          <Progress actions={actions} left={left} />
          <fieldset aria-label="Answers" disabled={isEditing} className="flex min-w-0 flex-wrap items-center gap-2">
            {answers.map(({ key, label, icon, variant, run }) => (
              <Button
                key={key}
                icon={icon}
                variant={variant}
                hotkey={key.toUpperCase()}
                className="h-8! flex-1 max-sm:px-1.5! max-sm:[&_svg]:hidden"
                onClick={run}
              >
                {label}
              </Button>
            ))}
          </fieldset>
        </div>
      </div>
      <div
        ref={scroller}
        tabIndex={-1}
        className="relative min-h-0 flex-1 overflow-y-auto outline-none! [scrollbar-gutter:stable]"
      >
        <div className="mx-auto flex max-w-6xl flex-col gap-2 px-4 pt-2 pb-20 sm:px-8">
          <fieldset
            aria-label="More actions"
            disabled={isEditing}
            className="flex min-w-0 flex-wrap items-center gap-1"
          >
            <Button variant="quiet" icon={Undo2} hotkey="U" disabled={!canUndo} onClick={() => play("undo")}>
              Undo
            </Button>
            <p className="min-w-0 flex-1 basis-0 truncate text-muted text-xs">{review.lastStep}</p>
            <Button variant="quiet" icon={ClipboardCopy} hotkey="C" onClick={copy}>
              Copy as prompt
            </Button>
            <Menu items={[...(card ? scopeActions(card.scope, card.scopeName, { announce: false }) : []), taught]}>
              <Button variant="quiet" icon={Ellipsis} aria-label="Keep or snooze the whole project, and more" />
            </Menu>
          </fieldset>
          {isEditing ? (
            <CardEditor card={open.card} onClose={() => setOpen(null)} />
          ) : card ? (
            <>
              <Card key={card.id} card={card} />
              <div className="text-muted text-xs">
                <RefreshToggle on={review.refreshModified} />
              </div>
            </>
          ) : (
            <Pending />
          )}
        </div>
      </div>
      {open?.tool === "promote" && (
        <PromoteDialog
          inReview
          title={`Promote ${open.card.title}`}
          cards={[open.card]}
          prefer={open.card.type === "user" ? "global" : "project"}
          onDone={() => moveOn(open.card, "promote")}
          onClose={() => setOpen(null)}
        />
      )}
    </>
  );
}
