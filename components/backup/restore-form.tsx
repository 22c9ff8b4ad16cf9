import { useState } from "react";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { useSettled } from "@/components/data/use-settled";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Notice, Pending } from "@/components/ui/states";
import type { ClashChoice } from "@/lib/changes/merge/merge";
import type { Mapping } from "@/lib/memory/path-map";
import { plural } from "@/lib/memory/text/words";
import type { OpenedBackup } from "@/lib/server/backup/restoring";
import { MappingEditor } from "./mapping-editor";
import { RestoreFolder } from "./restore-folder";

const complete = (mappings: Mapping[]) => mappings.filter(({ from, to }) => from.trim() && to.trim());

export function RestoreForm({ backup }: { backup: OpenedBackup }) {
  const [mappings, setMappings] = useState<Mapping[]>(backup.suggestions);
  const [includeOld, setIncludeOld] = useState(false);
  const [replacePaths, setReplacePaths] = useState(false);
  const [skip, setSkip] = useState<string[]>([]);
  const [choices, setChoices] = useState<Record<string, ClashChoice>>({});
  const options = { uploadId: backup.id, includeOld, replacePaths, skip, choices };
  const { data, error } = useCall(
    "restorePreview",
    { ...options, mappings: complete(useSettled(mappings)) },
    { keep: true },
  );
  const leftOut = data?.folders.reduce((sum, folder) => sum + folder.leftOutCount, 0) ?? 0;

  return (
    <>
      <Section title="Paths" lead="Claude finds a project’s memory by its path. Say where things are on this machine.">
        <MappingEditor mappings={mappings} onChange={setMappings} />
        {mappings.length > 0 && (
          <Checkbox checked={replacePaths} onChange={(event) => setReplacePaths(event.target.checked)}>
            Also replace these paths inside notes
          </Checkbox>
        )}
      </Section>
      <Section title="What will happen">
        {!data || error ? (
          <Pending error={error} />
        ) : (
          <>
            {data.instructions.length > 0 && (
              <Notice tone="warning">
                Claude will follow these as instructions. Restore them only from a backup that you trust.
                {data.instructions.map((file) => (
                  <Path key={file} path={file} className="block" />
                ))}
              </Notice>
            )}
            {data.repositories.map(({ root, files }) => (
              <Notice key={root} tone="warning">
                {plural(files, "file")} will land inside the repository <Path path={root} />, and could be committed.
              </Notice>
            ))}
            {data.warnings.map((warning) => (
              <Notice key={warning}>{warning}</Notice>
            ))}
            <ul data-above-sticky-foot aria-label="Folders in the backup" className="panel divide-y empty:hidden">
              {data.folders.map((folder) => (
                <RestoreFolder
                  key={folder.dir}
                  folder={folder}
                  isTaken={!skip.includes(folder.dir)}
                  onTake={(take) => setSkip(take ? skip.filter((dir) => dir !== folder.dir) : [...skip, folder.dir])}
                  choices={choices}
                  onChoose={(name, choice) => setChoices({ ...choices, [name]: choice })}
                  onMap={
                    mappings.some(({ from }) => from === folder.from)
                      ? undefined
                      : () => setMappings([...mappings, { from: folder.from, to: "" }])
                  }
                />
              ))}
            </ul>
            {(leftOut > 0 || includeOld) && (
              <Checkbox checked={includeOld} onChange={(event) => setIncludeOld(event.target.checked)}>
                Also restore what was since changed or deleted here
              </Checkbox>
            )}
            <div className="sticky bottom-0 flex flex-wrap items-center gap-3 border-t bg-canvas py-3">
              <Button
                variant="primary"
                onClick={() => perform("restoreBackup", { ...options, mappings: complete(mappings) })}
              >
                Restore…
              </Button>
              <p role="status" className="text-muted">
                {data.changes ? `${plural(data.changes, "file")} to write.` : "No file would change."}
              </p>
            </div>
          </>
        )}
      </Section>
    </>
  );
}
