import { folderHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { AppLink } from "@/components/ui/app-link";
import { Button } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";

export function SharedList({ shared }: { shared: { folderId: string; paths: string[] }[] }) {
  const { folders, about } = useMemory();
  return (
    <Section title="Shared" lead="These paths load one folder, so “claude project purge” in one can empty it for all.">
      <ul className="panel divide-y">
        {shared.map(({ folderId, paths }) => {
          const name = folders.get(folderId)?.name ?? "memory";
          return (
            <li key={folderId} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
              <div className="flex min-w-48 flex-1 flex-col items-start gap-0.5">
                <AppLink className="link font-medium wrap-anywhere" href={folderHref(folderId)}>
                  {name}
                </AppLink>
                {paths.map((path) => (
                  <Path key={path} path={path} className="text-muted text-xs" />
                ))}
              </div>
              {!about.readOnly && (
                <Button aria-label={`End sharing ${name}`} onClick={() => perform("endSharing", { folderId })}>
                  End sharing…
                </Button>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
