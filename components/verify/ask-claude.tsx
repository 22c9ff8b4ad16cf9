import { Sparkles } from "lucide-react";
import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { useHotkeys } from "@/components/ui/hotkeys";
import type { Target } from "@/lib/server/verify/feature";
import { ProgressDialog } from "./progress-dialog";
import { RequestDialog } from "./request-dialog";

/** Says what would be sent, and then how it goes. While an earlier question is under way, it shows that one. */
export function AskDialog({ target, onClose }: { target: Target; onClose(): void }) {
  const { data: progress } = useCall("verifyProgress", {});
  if (progress === undefined) return null;
  return progress ? (
    <ProgressDialog progress={progress} onClose={onClose} />
  ) : (
    <RequestDialog target={target} onClose={onClose} />
  );
}

interface ButtonProps {
  variant?: "plain" | "quiet";
  hotkey?: string;
  onClick(): void;
}

/** For a page that keeps the dialog open itself, because the button may go when a verdict arrives. */
export function AskButton({ variant, hotkey, onClick }: ButtonProps) {
  const readOnly = useReadOnly();
  const { data: progress } = useCall("verifyProgress", {});
  useHotkeys(hotkey && !readOnly ? [{ key: hotkey, label: "Ask Claude", run: onClick }] : []);
  if (readOnly) return null;
  const ended = progress?.failure ? "Claude has stopped" : "Claude has answered";
  return (
    <Button variant={variant} icon={Sparkles} hotkey={hotkey} onClick={onClick}>
      {!progress ? "Ask Claude" : progress.isRunning ? "Asking Claude…" : ended}
    </Button>
  );
}

/** `{ files: [note.file] }` asks about a note, and `{ scope: id }` about a project or a folder. */
export function AskClaude({ target, variant }: { target: Target; variant?: ButtonProps["variant"] }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <AskButton variant={variant} onClick={() => setOpen(true)} />
      {isOpen && <AskDialog target={target} onClose={() => setOpen(false)} />}
    </>
  );
}
