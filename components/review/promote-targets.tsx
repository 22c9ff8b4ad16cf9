import clsx from "clsx";
import type { CallOutput } from "@/components/data/api";
import { Path } from "@/components/ui/format";
import { Badge } from "@/components/ui/states";

export type Target = CallOutput<"promotionChoices">["targets"][number];

const PURPOSES: Record<Target["kind"], string> = {
  project: "A teammate needs it",
  local: "Only you, only here",
  rule: "For the team, in a file of its own",
  parent: "True for these projects",
  global: "True everywhere",
  agent: "Only that agent needs it",
};

export function TargetList({
  targets,
  chosen,
  onChoose,
}: {
  targets: Target[];
  chosen?: Target;
  onChoose(id: string): void;
}) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">Where</legend>
      <div className="panel divide-y">
        {targets.map(({ id, kind, label, tracked, blocked }) => (
          <label
            key={id}
            className={clsx(
              "flex gap-2 px-2.5 py-1.5",
              id === chosen?.id ? "bg-accent-soft" : !blocked && "hover:bg-hover",
            )}
          >
            <input
              type="radio"
              name="target"
              className="mt-0.5 size-3.5 shrink-0"
              data-autofocus={id === chosen?.id ? "" : undefined}
              checked={id === chosen?.id}
              disabled={Boolean(blocked)}
              onChange={() => onChoose(id)}
            />
            <span className="min-w-0 wrap-anywhere">
              <span className={clsx("me-2 font-medium", blocked && "text-muted")}>{label}</span>
              {tracked && <Badge tone="warning">In git</Badge>}
              <span className="block text-muted text-xs">{blocked ?? PURPOSES[kind]}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Audience({ target, keepsSource }: { target: Target; keepsSource: boolean }) {
  const loses = keepsSource ? [] : target.loses;
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 wrap-anywhere [&_dt]:whitespace-nowrap [&_dt]:text-muted">
      <dt>Goes to</dt>
      <dd>
        <Path path={target.file} />
        {target.remark && <span className="block text-muted">{target.remark}</span>}
      </dd>
      <dt>Who gains it</dt>
      <dd>{target.gains.join(", ") || "Nobody new, but it always loads in full"}</dd>
      <dt>Who loses it</dt>
      <dd className={clsx(loses.length && "font-medium text-danger")}>{loses.join(", ") || "Nobody"}</dd>
    </dl>
  );
}
