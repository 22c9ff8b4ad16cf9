import { ArrowRight, Plus, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { DirectoryInput } from "@/components/ui/directory-input";
import { Input } from "@/components/ui/fields";
import type { Mapping } from "@/lib/memory/path-map";

interface Props {
  /** A suggested one has a `reason` until it is edited. */
  mappings: (Mapping & { reason?: string })[];
  onChange(mappings: Mapping[]): void;
}

export function MappingEditor({ mappings, onChange }: Props) {
  return (
    <>
      {mappings.map(({ from, to, reason }, i) => (
        <div
          key={i}
          className="grid grid-cols-[1fr_auto] items-center gap-x-2 gap-y-1 sm:grid-cols-[1fr_auto_1fr_auto]"
        >
          <Input
            aria-label={`Path ${i + 1} in the backup`}
            placeholder="Path in the backup"
            className="font-mono"
            spellCheck={false}
            autoFocus={!from}
            value={from}
            onChange={(event) => onChange(mappings.with(i, { from: event.target.value, to }))}
          />
          <ArrowRight aria-hidden className="mx-auto size-3.5 text-muted" />
          <DirectoryInput
            aria-label={`Path ${i + 1} on this machine`}
            placeholder="Path on this machine"
            autoFocus={from !== "" && !to}
            value={to}
            onChange={(typed) => onChange(mappings.with(i, { from, to: typed }))}
          />
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Remove path ${i + 1}`}
            onClick={() => onChange(mappings.toSpliced(i, 1))}
          />
          {reason && <p className="col-span-full text-muted text-xs">Suggested: {reason.toLowerCase()}.</p>}
        </div>
      ))}
      <Button icon={Plus} className="self-start" onClick={() => onChange([...mappings, { from: "", to: "" }])}>
        Map a path
      </Button>
    </>
  );
}
