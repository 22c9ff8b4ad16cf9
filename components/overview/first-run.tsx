import { useMemory } from "@/components/data/memory";
import { useCall } from "@/components/data/use-call";
import { ButtonLink } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Empty } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";

const Code = ({ children }: { children: string }) => (
  <code className="inline-block rounded-sm bg-hover px-1 font-mono">{children}</code>
);

export function FirstRun() {
  const { configDirs } = useMemory().about;
  const { data: trash, error } = useCall("trash", { page: 1 });
  if (!trash && !error) return null;
  if (trash?.all.count) {
    return (
      <Empty title="No memory is left" action={<ButtonLink href="/activity?tab=trash">Open the trash</ButtonLink>}>
        The trash has {plural(trash.all.count, "deleted file")} that you can restore.
      </Empty>
    );
  }
  return (
    <section className="panel flex max-w-2xl flex-col items-start gap-3 p-6 text-base leading-relaxed">
      <h2 className="font-semibold text-lg">Claude has not saved any memory yet</h2>
      {configDirs.map(({ path, problem }) => (
        <p key={path} className="text-muted wrap-anywhere">
          We looked in <Path path={path} />. {problem}
        </p>
      ))}
      <ul className="flex list-disc flex-col gap-1.5 ps-5">
        <li>Tell Claude Code to remember something. It shows up here at once.</li>
        <li>
          If your memory is somewhere else, add that place, or start with <Code>--claude-dir DIR</Code> or{" "}
          <Code>--folder DIR</Code>.
        </li>
        <li>
          To look around first, run <Code>npx memory-dashboard --demo</Code>.
        </li>
      </ul>
      <div className="flex flex-wrap gap-2">
        <ButtonLink href="/settings">Add a place</ButtonLink>
        <ButtonLink href="/backup?tab=restore">Restore a backup</ButtonLink>
      </div>
    </section>
  );
}
