import { Download } from "lucide-react";
import { useState } from "react";
import { useMemory } from "@/components/data/memory";
import { isEmpty } from "@/components/data/places";
import { Button } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { formatBytes } from "@/lib/memory/limits";
import { plural } from "@/lib/memory/text/words";
import { downloadZip, type SavedBackup } from "./download-zip";

export function BackupSection() {
  const folders = [...useMemory().folders.values()].filter((folder) => folder.trusted && !isEmpty(folder));
  const notes = folders.reduce((sum, { noteCount, archivedCount }) => sum + noteCount + archivedCount, 0);
  const [saved, setSaved] = useState<SavedBackup | "working" | null>(null);
  const backUp = async () => {
    if (saved === "working") return;
    setSaved("working");
    setSaved(await downloadZip());
  };
  return (
    <Section title="Back up everything" lead="One ordinary zip of plain files, which you can open without this tool.">
      <dl className="panel grid gap-x-4 gap-y-1 p-3 sm:grid-cols-[auto_1fr] sm:gap-y-2">
        <dt className="font-medium">In it</dt>
        <dd className="text-muted">
          {plural(notes, "note")} in {plural(folders.length, "folder")} with their exact dates, your global CLAUDE.md
          and rules, and your review marks.
        </dd>
        <dt className="font-medium">Never in it</dt>
        <dd className="text-muted">Credentials, settings and transcripts.</dd>
        <dt className="font-medium">From a script</dt>
        <dd>
          <code className="text-muted text-xs">npx memory-dashboard backup memory.zip</code>
        </dd>
      </dl>
      <Button variant="primary" icon={Download} className="self-start" aria-busy={saved === "working"} onClick={backUp}>
        {saved === "working" ? "Backing up…" : "Download backup"}
      </Button>
      {saved && saved !== "working" && <Outcome {...saved} />}
    </Section>
  );
}

function Outcome({ name, files, folders, bytes, secrets, secretCount, warnings, warningCount }: SavedBackup) {
  return (
    <>
      <Notice tone="ok">
        {name} holds {plural(files, "file")} from {plural(folders, "folder")} ({formatBytes(bytes)}).
      </Notice>
      {secretCount > 0 && (
        <Notice tone="warning">
          It holds {plural(secretCount, "secret")} and is not encrypted. Keep it private, or redact each and back up
          again.
          <ul className="mt-1">
            {secrets.map(({ file, line, kind }, i) => (
              <li key={i}>
                <Path path={`${file}:${line}`} /> ({kind})
              </li>
            ))}
            {secretCount > secrets.length && <li>And {secretCount - secrets.length} more.</li>}
          </ul>
        </Notice>
      )}
      {warningCount > 0 && (
        <Notice tone="warning">
          <ul>
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
            {warningCount > warnings.length && (
              <li>And {warningCount - warnings.length} more; the backup command lists all.</li>
            )}
          </ul>
        </Notice>
      )}
    </>
  );
}
