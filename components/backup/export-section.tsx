import { FileDown } from "lucide-react";
import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel, isEmpty } from "@/components/data/places";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import { exportMarkdown } from "./export-markdown";

export function ExportSection() {
  const memory = useMemory();
  const address = useAddress();
  const choices = [...memory.folders.values()]
    .filter((folder) => !isEmpty(folder))
    .map((folder) => ({ id: folder.id, label: folderLabel(memory, folder) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const chosen = choices.find(({ id }) => id === address.get("folder"))?.id;
  return (
    <Section
      title="Export as Markdown"
      lead="One readable file, for Notion or a teammate. Secrets that we recognise are masked. It cannot be restored from."
    >
      <div className="flex flex-wrap gap-2">
        <Select
          aria-label="What to export"
          className="max-w-full"
          value={chosen ?? ""}
          onChange={(event) => address.set({ folder: event.target.value }, { replace: true })}
        >
          <option value="">Everything</option>
          {choices.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
        <Button variant="primary" icon={FileDown} onClick={() => exportMarkdown(chosen)}>
          Download Markdown
        </Button>
      </div>
    </Section>
  );
}
