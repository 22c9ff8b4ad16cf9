import { Copy } from "lucide-react";
import { FitIndexButton } from "@/components/audit/fit-index-button";
import { indexHref, lostHref } from "@/components/data/address";
import type { CallOutput } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { PromoteButton } from "@/components/review/promote-button";
import { Button, ButtonLink } from "@/components/ui/button";
import { copyText } from "@/components/ui/toast";
import { plainText, shorten } from "@/lib/memory/text/words";
import type { ProjectView } from "@/lib/server/browse/views";
import { hookPrompt } from "./wording";

const NAME_WORDS = 6;
const HOOK_LENGTH = 150;

export interface FixProps {
  match: CallOutput<"why">["matches"][number];
  project: ProjectView;
  /** Only the answer has a primary button. */
  plain: boolean;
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

function Changes({ match, project, plain }: FixProps) {
  const { verdict, source, excerpt, entry, line, deletion, file, indexVersion } = match;
  const note = { folderId: match.folderId ?? "", path: match.path ?? "" };
  const isNote = source === "note";
  const words = shorten(excerpt, HOOK_LENGTH);
  const rule = match.rule ? shorten(plainText(match.rule), HOOK_LENGTH) : words;
  const setHook = (hook: string) => () => perform("setEntryHook", { ...note, hook });
  const bring = (copy: boolean) => () =>
    perform("moveNotes", { notes: [note], toFolderId: project.loadsFolderId ?? "", copy });
  // A comment's marks would hide the words again.
  const written = match.written.replace(/<!--\s*|\s*-->/g, "");
  const saveHere = (label: string) => <SaveButton project={project} text={written} label={label} primary={!plain} />;

  switch (verdict) {
    case "loads":
      if (!isNote || match.strength !== "sure") return null;
      return (
        <>
          {!entry?.hook.includes(rule) && <Fix plain={plain} label="Put the rule in its entry" run={setHook(rule)} />}
          <PromoteButton {...note} />
        </>
      );
    case "hook-silent":
      return (
        <Fix
          plain={plain}
          label="Mention it in the entry"
          run={() => perform("mentionInEntry", { ...note, words: match.mention })}
        />
      );
    case "past-cut":
      if (!line || !indexVersion) return <Fix plain={plain} label="Add an entry" run={setHook(rule)} />;
      return (
        <>
          <Fix
            plain={plain}
            label="Move it above the cut"
            run={() => perform("raiseEntry", { folderId: note.folderId, line, version: indexVersion })}
          />
          <FitIndexButton folderId={note.folderId} />
        </>
      );
    case "unlinked":
      return <Fix plain={plain} label="Add an entry" run={setHook(rule)} />;
    case "archived":
      return <Fix plain={plain} label="Unarchive" run={() => perform("unarchive", { notes: [note] })} />;
    case "commented-out":
    case "unapproved":
      return saveHere("Save it as a note");
    case "other-project":
    case "agent":
    case "on-request":
      if (!isNote) return saveHere(`Copy to ${project.name}`);
      return (
        <>
          <Fix plain={plain} label={`Copy to ${project.name}`} run={bring(true)} />
          <PromoteButton {...note} />
        </>
      );
    case "stranded":
      return isNote ? (
        <Fix plain={plain} label={`Move to ${project.name}`} run={bring(false)} />
      ) : (
        saveHere(`Copy to ${project.name}`)
      );
    case "deleted":
      if (!deletion?.whole) return saveHere("Save it again");
      return (
        <Fix
          plain={plain}
          label="Restore"
          run={() => perform("restoreFromTrash", { items: [{ changeId: deletion.changeId, file }] })}
        />
      );
    case "memory-off":
    case "silenced":
      return null;
  }
}

/** What can be done about a verdict, the likeliest first. */
export function Fixes(props: FixProps) {
  const { verdict, strength, folderId, line } = props.match;
  return (
    <>
      {!useReadOnly() && <Changes {...props} />}
      {verdict === "loads" && strength === "sure" && (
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
