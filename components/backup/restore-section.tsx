import { FolderOpen } from "lucide-react";
import { useRef, useState } from "react";
import { request } from "@/components/data/api";
import { useReadOnly } from "@/components/data/memory";
import { createStore } from "@/components/data/store";
import { Button } from "@/components/ui/button";
import { formatDate } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { messageOf } from "@/lib/memory/errors";
import { plural } from "@/lib/memory/text/words";
import type { OpenedBackup } from "@/lib/server/backup/restoring";
import { RestoreForm } from "./restore-form";
import { dropped, pickedFolder, pickedZip, type Upload } from "./restore-upload";

/** Outlives the tab, so that the user can add a folder elsewhere and come back. */
const openedStore = createStore<OpenedBackup | null>(null);

export function RestoreSection() {
  const opened = openedStore.useValue();
  const [status, setStatus] = useState<{ checking?: string; error?: string }>({});
  const picker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const open = async (upload: Upload | null) => {
    if (!upload) return;
    openedStore.set(null);
    setStatus({ checking: upload.name });
    try {
      const response = await request(`/api/ui/open-backup?name=${encodeURIComponent(upload.name)}`, {
        method: "POST",
        body: await upload.zip(),
      });
      openedStore.set(await response.json());
      setStatus({});
    } catch (error) {
      setStatus({ error: messageOf(error) });
    }
  };
  if (useReadOnly()) return <Notice>This dashboard is read-only, so it cannot restore.</Notice>;

  return (
    <>
      <Section
        title="Restore a backup"
        lead="It is merged with what is here. You see every change first, and can undo it."
      >
        {/* biome-ignore lint/a11y/noStaticElementInteractions: dropping is a shortcut for the button inside. */}
        <div
          className="flex flex-wrap items-center gap-3 rounded-lg border border-control border-dashed p-3"
          onDragOver={(event) => event.preventDefault()}
          onDrop={(event) => {
            event.preventDefault();
            open(dropped(event.dataTransfer));
          }}
        >
          <Button variant={opened ? "plain" : "primary"} icon={FolderOpen} onClick={() => picker.current?.click()}>
            {opened ? "Choose another" : "Choose a backup"}
          </Button>
          <Button onClick={() => folderPicker.current?.click()}>Choose a folder</Button>
          <p role="status" className="min-w-40 flex-1 text-muted wrap-anywhere">
            {opened
              ? `${opened.name}: ${plural(opened.files, "file")}, made on ${formatDate(Date.parse(opened.createdAt))}`
              : status.checking
                ? `Checking ${status.checking}…`
                : "Or drop the zip, or its unpacked folder, here."}
          </p>
          <input
            ref={picker}
            hidden
            type="file"
            accept=".zip,application/zip"
            onChange={({ target }) => {
              open(pickedZip(target.files?.[0]));
              target.value = "";
            }}
          />
          <input
            ref={folderPicker}
            hidden
            type="file"
            {...{ webkitdirectory: "" }}
            onChange={({ target }) => {
              open(pickedFolder([...(target.files ?? [])]));
              target.value = "";
            }}
          />
        </div>
        {status.error && (
          <div role="alert">
            <Notice tone="error">{status.error}</Notice>
          </div>
        )}
      </Section>
      {opened && <RestoreForm key={opened.id} backup={opened} />}
    </>
  );
}
