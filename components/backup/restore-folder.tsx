import type { CallOutput } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { DiffLines } from "@/components/ui/diff";
import { Checkbox, Select } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Badge } from "@/components/ui/states";
import type { ClashChoice } from "@/lib/changes/merge/merge";
import { baseName } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";

const WHY = {
  older: "a newer version is here",
  deleted: "deleted or moved here",
  purged: "holds a secret that you purged",
};

interface Props {
  folder: CallOutput<"restorePreview">["folders"][number];
  isTaken: boolean;
  onTake(isTaken: boolean): void;
  choices: Record<string, ClashChoice>;
  onChoose(name: string, choice: ClashChoice): void;
  /** Starts a mapping for this folder; left out when it has one. */
  onMap?(): void;
}

function labelOf({ kind, dir }: Props["folder"]): string {
  if (kind === "instructions") return "Global CLAUDE.md and rules";
  return kind === "agent" || kind === "user-agent" ? `${baseName(dir)} (agent)` : baseName(dir);
}

export function RestoreFolder({ folder, isTaken, onTake, choices, onChoose, onMap }: Props) {
  const { dir, to, remark, added, identical, merged, different, clashes, leftOut, leftOutCount } = folder;
  return (
    <li className="flex flex-col gap-1 px-3 py-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Checkbox
          className="me-auto font-medium wrap-anywhere"
          checked={isTaken && to !== null}
          disabled={!to}
          onChange={(event) => onTake(event.target.checked)}
        >
          {labelOf(folder)}
        </Checkbox>
        {added > 0 && <Badge tone="ok">{added} new</Badge>}
        {merged > 0 && <Badge tone="ok">index merges</Badge>}
        {different > 0 && <Badge tone="warning">{different} different</Badge>}
        {identical > 0 && <Badge>{identical} already here</Badge>}
        {leftOutCount > 0 && <Badge>{leftOutCount} left out</Badge>}
      </div>
      <div className="flex flex-col gap-1 ps-5.5">
        {to && <Path path={to} className="text-muted" />}
        {isTaken && remark && (
          <div className="flex flex-wrap items-center gap-2">
            <p className="min-w-40 flex-1 text-warn wrap-anywhere">{remark}</p>
            {onMap && <Button onClick={onMap}>Say where it is</Button>}
          </div>
        )}
        {clashes.map(({ path, diff }) => (
          <div key={path} className="panel">
            <div className="flex flex-wrap items-center gap-2 bg-surface px-3 py-1.5">
              <span className="me-auto font-medium wrap-anywhere">{path}</span>
              <Select
                aria-label={`Which ${path} to keep in ${baseName(dir)}`}
                value={choices[`${dir}/${path}`] ?? "both"}
                onChange={(event) => onChoose(`${dir}/${path}`, event.target.value as ClashChoice)}
              >
                <option value="both">Keep both</option>
                <option value="existing">Keep only mine</option>
                <option value="incoming">Replace with the backup’s</option>
              </Select>
            </div>
            <details>
              <summary className="px-3 py-1.5 text-muted">Compare mine (−) with the backup’s (+)</summary>
              <DiffLines diff={diff} />
            </details>
          </div>
        ))}
        {different > clashes.length && (
          <p className="text-muted">Of {plural(different - clashes.length, "more file")}, both versions are kept.</p>
        )}
        {leftOut.map(({ path, why }) => (
          <p key={path} className="text-muted wrap-anywhere">
            {path} is left out: {WHY[why]}.
          </p>
        ))}
      </div>
    </li>
  );
}
