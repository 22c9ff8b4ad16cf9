import { useAddress } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { tabHref } from "@/components/project/tabs";
import { AppLink } from "@/components/ui/app-link";
import { formatNumber } from "@/components/ui/format";
import { Pending } from "@/components/ui/states";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import type { FolderView, ProjectView } from "@/lib/server/browse/views";
import { Card, Figure, ROW } from "./card";

const PARTS_SHOWN = 4;

export function CostCard({ project, folder }: { project: ProjectView; folder: FolderView }) {
  const { get } = useAddress();
  const { home } = useMemory().about;
  const { data, error } = useCall("context", { projectId: project.id, folderId: folder.id, dir: null });
  const all = tabHref(get, "loads");
  const shortPath = (file: string) =>
    data && file.startsWith(`${data.dir}/`) ? file.slice(data.dir.length + 1) : withTilde(file, home);
  const parts = [
    ...(data?.instructions ?? []).map(({ file, opens, tokens }) => ({
      label: shortPath(file),
      href: opens ? tabHref(get, "home", { file }) : all,
      tokens,
    })),
    ...(data?.memories ?? []).map(({ folderId, agent, hasIndex, tokens }) => ({
      label: agent ? `The index of ${agent}` : hasIndex ? "The memory index" : "The list of notes",
      href: folderId === folder.id ? tabHref(get, "index") : all,
      tokens,
    })),
  ]
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => b.tokens - a.tokens);
  const sum = (some: typeof parts) => some.reduce((total, { tokens }) => total + tokens, 0);
  const rest = parts.length > PARTS_SHOWN ? parts.splice(PARTS_SHOWN - 1) : [];
  if (rest.length) parts.push({ label: plural(rest.length, "smaller file"), href: all, tokens: sum(rest) });
  const total = sum(parts);

  return (
    <Card title="What loads" more={{ label: "Details", href: all }} className="min-h-44">
      {data ? (
        <>
          <Figure value={total ? `≈ ${formatNumber(total)}` : "0"}>
            tokens {data.agent ? "each time it starts" : "in every conversation"}
          </Figure>
          {data.settings.disabledBy && <p className="text-warn">Memory is turned off here.</p>}
          <ul>
            {parts.map(({ label, href, tokens }) => (
              <li key={label}>
                <AppLink href={href} className={ROW}>
                  <bdi className="min-w-0 flex-1 truncate">{label}</bdi>
                  <span aria-hidden className="h-1.5 w-1/3 rounded-full bg-hover">
                    <span
                      className="block h-full min-w-1 rounded-full bg-accent"
                      style={{ width: `${(tokens / total) * 100}%` }}
                    />
                  </span>
                  <span className="w-12 text-end text-muted text-xs tabular-nums">{formatNumber(tokens)}</span>
                </AppLink>
              </li>
            ))}
          </ul>
          {folder.noteCount > 0 && (
            <p className="mt-auto text-muted text-xs">
              {plural(folder.noteCount, "note costs", "notes cost")} nothing until Claude opens one.
            </p>
          )}
        </>
      ) : (
        <Pending error={error} />
      )}
    </Card>
  );
}
