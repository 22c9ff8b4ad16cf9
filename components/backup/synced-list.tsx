import { useState } from "react";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { plural } from "@/lib/memory/text/words";
import type { SyncProject } from "./project-choices";

export function SyncedList({ projects }: { projects: SyncProject[] }) {
  const mayChange = !useReadOnly();
  const [keepCopy, setKeepCopy] = useState(true);
  const bringBack = (some: SyncProject[]) =>
    perform("leaveSyncedFolder", { projectIds: some.map(({ id }) => id), keepCopy });
  return (
    <Section
      title="In a synced folder"
      actions={mayChange && projects.length > 1 && <Button onClick={() => bringBack(projects)}>Bring all back…</Button>}
    >
      <ul className="panel divide-y">
        {projects.map((project) => (
          <li key={project.id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
            <div className="min-w-48 flex-1">
              <p className="font-medium wrap-anywhere">{project.name}</p>
              <p className="text-muted">
                <Path path={project.syncedIn ?? ""} /> · {plural(project.notes, "note")}
              </p>
            </div>
            {mayChange && (
              <Button aria-label={`Bring back ${project.name}`} onClick={() => bringBack([project])}>
                Bring back…
              </Button>
            )}
          </li>
        ))}
      </ul>
      {mayChange && (
        <Checkbox checked={keepCopy} onChange={(event) => setKeepCopy(event.target.checked)}>
          When bringing memory back, leave a copy for my other machines
        </Checkbox>
      )}
    </Section>
  );
}
