import { type FormEvent, useState } from "react";
import { type CallInput, call } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { DirectoryInput } from "@/components/ui/directory-input";
import { Select } from "@/components/ui/fields";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Badge, Notice, Pending } from "@/components/ui/states";
import { toast, toastError } from "@/components/ui/toast";

type Source = CallInput<"addSource">;

const KINDS = { config: "Config directory", folder: "Memory folder" };

const add = (source: Source) => call("addSource", source).then(() => toast(`Now looking in ${source.path}.`));

function remove(source: Source) {
  const action = { label: "Undo", run: () => add(source).catch(toastError) };
  const done = () => toast(`No longer looking in ${source.path}. Its files are untouched.`, { action });
  return call("removeSource", source).then(done, toastError);
}

export function SourcesSection() {
  const { data, error } = useCall("sources", {});
  const mayChange = !useReadOnly();
  if (!data) return <Pending error={error} />;
  return (
    <Section
      title="Where we look"
      lead="Add another Claude Code profile, or any folder of notes. The commands look there too."
    >
      <ul className="panel divide-y">
        {data.sources.map(({ kind, path, added, exists }) => (
          <li key={path} className="flex min-h-11 flex-wrap items-center gap-x-2 gap-y-1 px-3 py-2">
            <Path path={path} className="me-auto" />
            {!exists && <Badge tone="warning">not found</Badge>}
            <span className="text-muted text-xs">
              {KINDS[kind]}
              {!added && ", set at launch"}
            </span>
            {added && mayChange && (
              <Button aria-label={`Remove ${path}`} onClick={() => remove({ kind, path })}>
                Remove
              </Button>
            )}
          </li>
        ))}
      </ul>
      {data.suggested.map((path) => (
        <Notice
          key={path}
          action={
            mayChange && (
              <Button aria-label={`Add ${path}`} onClick={() => add({ kind: "config", path }).catch(toastError)}>
                Add
              </Button>
            )
          }
        >
          <Path path={path} /> looks like another config directory.
        </Notice>
      ))}
      {mayChange && <AddSource />}
    </Section>
  );
}

function AddSource() {
  const [kind, setKind] = useState<Source["kind"]>("config");
  const [path, setPath] = useState("");
  const submit = (event: FormEvent) => {
    event.preventDefault();
    add({ kind, path }).then(() => setPath(""), toastError);
  };
  return (
    <form onSubmit={submit} className="flex flex-wrap items-center gap-2">
      <div className="flex flex-1 flex-col max-sm:basis-full">
        <DirectoryInput
          aria-label="Directory to add"
          required
          placeholder="~/.claude-work"
          value={path}
          onChange={setPath}
        />
      </div>
      <Select
        aria-label="Kind of directory"
        value={kind}
        onChange={(event) => setKind(event.target.value as Source["kind"])}
      >
        <option value="config">{KINDS.config}</option>
        <option value="folder">{KINDS.folder}</option>
      </Select>
      <Button type="submit">Add</Button>
    </form>
  );
}
