import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  info: { icon: Info, text: "text-muted", box: "bg-surface" },
  ok: { icon: CircleCheck, text: "text-ok", box: "border-ok/25 bg-ok-soft" },
  warning: { icon: TriangleAlert, text: "text-warn", box: "border-warn/25 bg-warn-soft" },
  error: { icon: CircleAlert, text: "text-danger", box: "border-danger/25 bg-danger-soft" },
};
export type Tone = keyof typeof TONES;

/** Each tone has its own shape, so that colour is never the only signal. */
export function ToneIcon({ tone, className }: { tone: Tone; className?: string }) {
  const { icon: Icon, text } = TONES[tone];
  return <Icon aria-hidden className={clsx("size-3.5 shrink-0", text, className)} />;
}

export function Notice({ tone = "info", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  return (
    <div className={clsx("flex flex-wrap items-center gap-x-3 gap-y-2 rounded-lg border px-3 py-2", TONES[tone].box)}>
      <div className="flex min-w-48 flex-1 gap-2">
        <ToneIcon tone={tone} className="mt-0.5" />
        <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
      </div>
      {action && <div className="flex flex-wrap items-center gap-2">{action}</div>}
    </div>
  );
}

/** A short status in words, with its tone's icon. */
export function Badge({ tone = "info", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex shrink-0 items-center gap-1 whitespace-nowrap rounded-full border px-1.5 text-xs leading-4.5",
        TONES[tone].text,
        TONES[tone].box,
      )}
    >
      {tone !== "info" && <ToneIcon tone={tone} className="size-3!" />}
      {children}
    </span>
  );
}

interface EmptyProps {
  title: string;
  as?: "h1" | "h2" | "p";
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ title, as: Title = "p", action, children }: EmptyProps) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 px-6 py-12 text-center">
      <Title className="font-semibold text-base">{title}</Title>
      {children && <div className="text-muted leading-relaxed wrap-anywhere">{children}</div>}
      {action && <div className="mt-2 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

/** What to show while a call has no data: its error, else that it is loading. */
export function Pending({ error }: { error?: Error | null }) {
  if (error) return <Notice tone="error">{error.message}</Notice>;
  return (
    <p role="status" className="appear-late px-3 py-6 text-center text-muted">
      Loading…
    </p>
  );
}

/** `done` is null for work that cannot tell how far it is. */
export function ProgressBar({ label, done, total }: { label: string; done: number | null; total: number }) {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={done ?? undefined}
      aria-valuemax={total}
      className="h-1 overflow-hidden rounded-full bg-line"
    >
      {done !== null ? (
        <div
          className="h-full bg-accent transition-[width]"
          style={{ width: `${total ? (done / total) * 100 : 0}%` }}
        />
      ) : (
        <div className="h-full bg-accent/50 motion-safe:animate-pulse" />
      )}
    </div>
  );
}
