import { useEffect } from "react";
import { href, useNavigate } from "@/components/data/address";
import { type CallOutput, call } from "@/components/data/api";
import { queryClient } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Badge, Notice, ProgressBar } from "@/components/ui/states";
import { toastError } from "@/components/ui/toast";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { KeepHolding } from "./keep-holding";
import { VerdictBadge } from "./verdict";

const POLL_MS = 500;

interface Props {
  progress: NonNullable<CallOutput<"verifyProgress">>;
  onClose(): void;
}

export function ProgressDialog({ progress, onClose }: Props) {
  const { isRunning, done, total, costUsd, activity, failure, summary, verdicts, dropped, decisionIds, scope } =
    progress;
  const navigate = useNavigate();
  // An event would make every page fetch everything again, for each file that Claude reads.
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(
      () => queryClient.refetchQueries({ queryKey: ["verifyProgress"] }, { cancelRefetch: false }),
      POLL_MS,
    );
    return () => clearInterval(timer);
  }, [isRunning]);

  function close() {
    onClose();
    if (!isRunning) call("verifyDismiss", {}).catch(toastError);
  }
  function review() {
    close();
    navigate(href("/review", { decision: decisionIds[0] }));
  }
  const footer = isRunning ? (
    <>
      <Button onClick={close}>Go on in the background</Button>
      <Button variant="danger" onClick={() => call("verifyCancel", {}).catch(toastError)}>
        Cancel
      </Button>
    </>
  ) : (
    <>
      {verdicts.some(({ verdict }) => verdict === "holds") && <KeepHolding scope={scope} />}
      <Button onClick={close}>Close</Button>
      {decisionIds.length > 0 && (
        <Button variant="primary" onClick={review}>
          {`Review ${plural(decisionIds.length, "verdict")}`}
        </Button>
      )}
    </>
  );
  const ended = failure ? "Claude has stopped" : "Claude has answered";
  return (
    <Dialog title={isRunning ? "Asking Claude" : ended} onClose={close} footer={footer}>
      {isRunning && <ProgressBar label="Notes checked" done={done || null} total={total} />}
      {failure && (
        <Notice tone={failure.code === "cancelled" ? "info" : "error"}>
          {failure.message} {verdicts.length > 0 && "The verdicts so far are kept."}
        </Notice>
      )}
      <p role="status">
        {done} of {plural(total, "note")} checked, for ${costUsd.toFixed(2)}
        {isRunning && " so far"}. {done > 0 && summary}
      </p>
      {isRunning && <bdi className="truncate text-muted text-xs">{activity}…</bdi>}
      {verdicts.length + dropped.length > 0 && (
        <ul aria-label="Verdicts" className="panel divide-y">
          {verdicts.map(({ file, verdict, reason }) => (
            <Row key={file} file={file} badge={<VerdictBadge verdict={verdict} />} text={reason} />
          ))}
          {dropped.map(({ file, why }, at) => (
            <Row key={at} file={file} badge={<Badge>Dropped</Badge>} text={why} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}

const Row = ({ file, badge, text }: { file: string; badge: React.ReactNode; text: string }) => (
  <li className="px-3 py-1.5">
    <div className="flex items-center justify-between gap-2">
      <bdi className="truncate font-medium">{baseName(file)}</bdi>
      {badge}
    </div>
    <p dir="auto" className="text-muted wrap-anywhere first-letter:uppercase">
      {text}
    </p>
  </li>
);
