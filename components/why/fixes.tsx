import { Copy } from "lucide-react";
import { indexHref, lostHref } from "@/components/data/address";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { FitIndexButton } from "@/components/findings/fit-index-button";
import { PromoteButton } from "@/components/review/promote-button";
import { Button, ButtonLink } from "@/components/ui/button";
import { copyText } from "@/components/ui/toast";
import type { Match } from "@/lib/audit/why/match";
import { plainText, shorten } from "@/lib/memory/words";
import type { ProjectView } from "@/lib/server/browse/views";
import { hookPrompt } from "./wording";

const NAME_WORDS = 6;
const HOOK_LENGTH = 150;

export interface FixProps {
  match: Match;
  project: ProjectView;
  indexVersion: string | null;
}

const Fix = ({ label, run, plain }: { label: string; run(): unknown; plain?: boolean }) => (
  <Button variant={plain ? "plain" : "primary"} onClick={run}>
    {label}
  </Button>
);

/** Saves words as a note whose entry holds them too, so that they load every time. */
export function SaveButton(props: { project: ProjectView; text: string; label: string; primary?: boolean }) {
  const { project, text, label, primary = true } = props;
  const name = shorten(plainText(text).split(" ").slice(0, NAME_WORDS).join(" "), 60);
  const note = {
    folderId: project.loadsFolderId ?? "",
    type: "feedback",
    name,
    description: shorten(plainText(text), HOOK_LENGTH),
    body: text,
  };
  return <Fix label={label} plain={!primary} run={() => perform("createNote", note)} />;
}

function Changes({ match, project, indexVersion }: FixProps) {
  const { verdict, source, excerpt, entry, line, deletion, file } = match;
  const [note, isNote] = [{ folderId: match.folderId ?? "", path: match.path ?? "" }, source === "note"];
  const words = shorten(excerpt, HOOK_LENGTH);
  const rule = match.rule ? shorten(plainText(match.rule), HOOK_LENGTH) : words;
  const setHook = (hook: string) => () => perform("setEntryHook", { ...note, hook });
  const bring = (copy: boolean) => () =>
    perform("moveNotes", { notes: [note], toFolderId: project.loadsFolderId ?? "", copy });
  // A comment's marks would hide the words again.
  const written = match.written.replace(/<!--\s*|\s*-->/g, "");
  const saveHere = (label: string) => <SaveButton project={project} text={written} label={label} />;

  switch (verdict) {
    case "loads":
      if (!isNote) return null;
      return (
        <>
          {!entry?.hook.includes(rule) && <Fix label="Put the rule in its entry" run={setHook(rule)} />}
          <PromoteButton {...note} />
        </>
      );
    case "hook-silent":
      return <Fix label="Mention it in the entry" run={setHook(entry?.hook ? `${entry.hook}; ${words}` : words)} />;
    case "past-cut":
      if (!line || !indexVersion) return <Fix label="Add an entry" run={setHook(rule)} />;
      return (
        <>
          <Fix
            label="Move it above the cut"
            run={() => perform("raiseEntry", { folderId: note.folderId, line, version: indexVersion })}
          />
          <FitIndexButton folderId={note.folderId} />
        </>
      );
    case "unlinked":
      return <Fix label="Add an entry" run={setHook(rule)} />;
    case "commented-out":
      return saveHere("Save it as a note");
    case "other-project":
    case "agent":
      if (!isNote) return saveHere(`Copy to ${project.name}`);
      return (
        <>
          <Fix label={`Copy to ${project.name}`} run={bring(true)} />
          <PromoteButton {...note} />
        </>
      );
    case "stranded":
      return isNote ? (
        <Fix label={`Move to ${project.name}`} run={bring(false)} />
      ) : (
        saveHere(`Copy to ${project.name}`)
      );
    case "deleted":
      if (!deletion?.whole) return saveHere("Save it again");
      return (
        <Fix
          label="Restore"
          run={() => perform("restoreFromTrash", { items: [{ changeId: deletion.changeId, file }] })}
        />
      );
    case "memory-off":
      return null;
  }
}

/** What can be done about a verdict, the likeliest first. */
export function Fixes(props: FixProps) {
  const { verdict, folderId, line } = props.match;
  return (
    <>
      {!useReadOnly() && <Changes {...props} />}
      {verdict === "loads" && (
        <Button icon={Copy} onClick={() => copyText(hookPrompt(props.match), "the prompt")}>
          Copy a prompt for a hook
        </Button>
      )}
      {verdict === "past-cut" && folderId && line && (
        <ButtonLink href={indexHref(folderId, line)}>Show in the index</ButtonLink>
      )}
      {verdict === "stranded" && <ButtonLink href={lostHref(folderId)}>Open Lost and found</ButtonLink>}
    </>
  );
}
