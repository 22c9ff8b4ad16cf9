import { ChevronRight } from "lucide-react";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { DirectoryInput } from "@/components/ui/directory-input";
import { Field } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Pending } from "@/components/ui/states";

interface Props {
  /** Null for memory that is not lost: there is no project to search for. */
  folderId: string | null;
  typed: string;
  onType(typed: string): void;
  onPick(dir: string): void;
}

export function PickProject({ folderId, typed, onType, onPick }: Props) {
  const { data: suggestions, error } = useCall("suggestProjects", folderId ? { folderId } : null);
  return (
    <>
      <h3 className="font-medium">
        {folderId ? "Where is the project now?" : "Which other path should load this memory?"}
      </h3>
      {folderId && !suggestions && <Pending error={error} />}
      {suggestions?.length === 0 && (
        <p className="text-muted">No nearby directory has its name, or the files that its notes mention.</p>
      )}
      {!!suggestions?.length && (
        <ul aria-label="Suggestions" className="panel divide-y">
          {suggestions.map(({ dir, reasons }) => (
            <li key={dir}>
              <button
                type="button"
                onClick={() => onPick(dir)}
                className="flex w-full flex-col gap-0.5 px-3 py-2 text-start -outline-offset-2 hover:bg-hover"
              >
                <span className="flex items-center gap-2 font-medium text-accent">
                  <Path path={dir} className="min-w-0 flex-1" />
                  <ChevronRight aria-hidden className="size-3.5 shrink-0" />
                </span>
                <span className="text-muted text-xs wrap-anywhere">{reasons.join(" ")}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <form
        className="pb-40"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) onPick(typed);
        }}
      >
        <Field
          label="Project directory"
          hint="To share, it may be a path in a container. Nothing changes before you have seen a preview."
        >
          {(control) => (
            <div className="flex items-center gap-2">
              <DirectoryInput {...control} className="flex-1" value={typed} onChange={onType} autoFocus />
              <Button type="submit" disabled={!typed.trim()}>
                Preview
              </Button>
            </div>
          )}
        </Field>
      </form>
    </>
  );
}
