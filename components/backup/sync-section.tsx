import { useState } from "react";
import { useAddress } from "@/components/data/address";
import { useMemory, useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { useSettled } from "@/components/data/use-settled";
import { Button } from "@/components/ui/button";
import { DirectoryInput } from "@/components/ui/directory-input";
import { Field } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import { Empty, Notice, Pending } from "@/components/ui/states";
import { Chip } from "@/components/ui/tabs";
import { withTilde } from "@/lib/memory/paths";
import { ProjectChoices } from "./project-choices";
import { AddProject } from "./sync-add-project";
import { SyncedList } from "./synced-list";

export function SyncSection() {
  const address = useAddress();
  const { home } = useMemory().about;
  const isReadOnly = useReadOnly();
  const [base, setBase] = useState(address.get("dir") ?? "");
  const [subFolders, setSubFolders] = useState<Record<string, string>>({});
  const { data, error } = useCall("syncOverview", { base: useSettled(base) }, { keep: true });
  if (!data) return <Pending error={error} />;

  const synced = data.projects.filter(({ syncedIn }) => syncedIn);
  const local = data.projects.filter(({ syncedIn }) => !syncedIn);
  const picked = new Set(address.get("projects")?.split(","));
  const pick = (ids: string[]) => address.set({ projects: ids.join(",") }, { replace: true });
  const projects = local.filter(({ id }) => picked.has(id)).map(({ id }) => ({ id, subFolder: subFolders[id] }));
  const changeBase = (dir: string) => {
    setBase(dir);
    address.set({ dir }, { replace: true });
  };
  const addProject = <AddProject onAdded={(id) => pick([...picked, id])} />;
  const missing = !base.trim() ? "Choose a directory." : !projects.length ? "Choose a project." : null;

  return (
    <>
      {synced.length > 0 && <SyncedList projects={synced} />}
      <Section
        title="Keep in a synced folder"
        lead="Move memory to a directory that your Dropbox, Syncthing or git carries, one sub-folder per project. Do the same on your other machine, and it joins what is there."
      >
        {isReadOnly ? (
          <Notice>This dashboard is read-only, so it cannot move memory.</Notice>
        ) : !local.length ? (
          <>
            <Empty title={synced.length ? "Every project is in a synced folder" : "No project on this machine yet"}>
              A project shows here once Claude Code has run in it, or you add it.
            </Empty>
            {addProject}
          </>
        ) : (
          <>
            <Field
              label="Synced directory"
              hint="Each project’s .claude/settings.local.json gets one line that points there. Keep that file out of git."
            >
              {(control) => (
                <DirectoryInput {...control} placeholder="~/Dropbox/claude-memory" value={base} onChange={changeBase} />
              )}
            </Field>
            <div className="flex flex-wrap gap-1.5 empty:hidden">
              {data.bases
                .map((dir) => withTilde(dir, home))
                .map((dir) => (
                  <Chip key={dir} pressed={dir === base} onClick={() => changeBase(dir)}>
                    {dir}
                  </Chip>
                ))}
            </div>
            <ProjectChoices
              projects={local.map((project) => ({
                ...project,
                subFolder: subFolders[project.id] ?? project.subFolder,
              }))}
              existing={data.existing}
              picked={picked}
              onPick={pick}
              onRename={(id, name) => setSubFolders({ ...subFolders, [id]: name })}
            />
            {addProject}
            <div className="flex flex-wrap items-center gap-3">
              <Button
                variant="primary"
                disabled={missing !== null}
                onClick={() => perform("keepInSyncedFolder", { base, projects })}
              >
                Keep in synced folder…
              </Button>
              <p className="text-muted">{missing}</p>
            </div>
          </>
        )}
      </Section>
    </>
  );
}
