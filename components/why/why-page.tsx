"use client";

import { useEffect, useState } from "react";
import { useAddress } from "@/components/data/address";
import { type Memory, useMemory } from "@/components/data/memory";
import { Field, Input, Select } from "@/components/ui/fields";
import { Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { withTilde } from "@/lib/memory/paths";
import { Answer } from "./answer";

const LONGEST_QUESTION = 500;
const TYPING_PAUSE_MS = 200;

/** Projects in which Claude can start. The one whose memory changed last is the likeliest. */
function projectsOf({ projects, folders }: Memory) {
  const all = [...projects.values()].filter(({ loadsFolderId }) => loadsFolderId);
  const changedMs = (project: (typeof all)[number]) => folders.get(project.loadsFolderId ?? "")?.lastChangeMs ?? 0;
  const [likeliest] = all.toSorted((a, b) => changedMs(b) - changedMs(a));
  return { all: all.sort((a, b) => a.name.localeCompare(b.name)), likeliest };
}

export function WhyPage() {
  const memory = useMemory();
  const address = useAddress();
  const question = (address.get("q") ?? "").slice(0, LONGEST_QUESTION);
  const { all, likeliest } = projectsOf(memory);
  /** The project that is chosen and not yet in the address, which typing must not put back. */
  const [chosen, setChosen] = useState<string | null>(null);
  if (chosen !== null && chosen === address.get("project")) setChosen(null);
  const project = all.find(({ id }) => id === (chosen ?? address.get("project"))) ?? likeliest;
  /** What is typed and not yet in the address. */
  const [draft, setDraft] = useState<string | null>(null);
  const ask = (q: string) => address.set({ q, project: project?.id }, { replace: true });

  useEffect(() => {
    if (draft === null) return;
    if (draft === question) return setDraft(null);
    const pause = setTimeout(() => ask(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  });

  return (
    <Page
      narrow
      title="Why didn’t Claude know this?"
      lead="Say what Claude should have known. Every note, index and deleted file is searched, loosely."
    >
      {project ? (
        <>
          <div className="grid gap-3 sm:grid-cols-[1fr_13rem]">
            <Field label="What Claude should have known">
              {(control) => (
                <Input
                  {...control}
                  autoFocus
                  maxLength={LONGEST_QUESTION}
                  placeholder="Integration tests use a real database"
                  value={draft ?? question}
                  onChange={(event) => setDraft(event.target.value)}
                />
              )}
            </Field>
            <Field label="In the project">
              {(control) => (
                <Select
                  {...control}
                  className="h-8!"
                  value={project.id}
                  onChange={(event) => {
                    setChosen(event.target.value);
                    address.set({ project: event.target.value });
                  }}
                >
                  {all.map(({ id, name, displayPath }) => (
                    <option key={id} value={id}>
                      {all.some((other) => other.id !== id && other.name === name)
                        ? withTilde(displayPath, memory.about.home)
                        : name}
                    </option>
                  ))}
                </Select>
              )}
            </Field>
          </div>
          {/[\p{L}\p{N}]/u.test(question) ? (
            <Answer project={project} question={question.trim()} />
          ) : (
            <Empty title="Type a few words">
              You will see whether it loads, is cut off, lives in another project, was deleted or was never saved, and
              what to do about it.
            </Empty>
          )}
        </>
      ) : (
        <Empty title="No project to ask about">Start Claude Code in a project once, and it shows up here.</Empty>
      )}
    </Page>
  );
}
