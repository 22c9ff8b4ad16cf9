import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Notice, Pending } from "@/components/ui/states";
import { plural } from "@/lib/memory/text/words";
import type { ProjectView } from "@/lib/server/browse/views";
import { SaveButton } from "./fixes";
import { MatchCard, VerdictCard } from "./match-card";

function MemoryOff({ project: { id, name, disabledBy } }: { project: ProjectView }) {
  const isReadOnly = useReadOnly();
  if (!disabledBy) return null;
  const isVariable = /^[A-Z_]+$/.test(disabledBy);
  const turnOn = (
    <Button variant="primary" onClick={() => perform("turnMemoryOn", { projectId: id })}>
      Turn memory on
    </Button>
  );
  return (
    <Notice tone="error" action={!isVariable && !isReadOnly && turnOn}>
      <strong className="font-semibold">Memory is off in {name}.</strong> Claude neither loads nor saves notes here.{" "}
      {isVariable ? "To turn it on, unset" : "It is switched off in"} <Path path={disabledBy} />.
    </Notice>
  );
}

function Silenced({ project: { name, silencedBy } }: { project: ProjectView }) {
  if (!silencedBy) return null;
  return (
    <Notice tone="error">
      <strong className="font-semibold">Instruction files are off in {name}</strong>, and the memory index with them.
      See <Path path={silencedBy} />.
    </Notice>
  );
}

export function Answer({ project, question }: { project: ProjectView; question: string }) {
  const { data, error, isPlaceholderData } = useCall("why", { projectId: project.id, question }, { keep: true });
  const isReadOnly = useReadOnly();
  if (!data || error) return <Pending error={error} />;
  const { matches, total } = data;
  const answer = matches[0]?.strength === "loose" ? undefined : matches[0];
  const others = matches.slice(answer ? 1 : 0);
  const isSure = answer?.strength === "sure";
  const save = !isReadOnly && <SaveButton primary={!isSure} project={project} text={question} label="Save it now" />;
  const more = total - Number(Boolean(answer));
  const othersTitle = isSure
    ? `${plural(more, "other place says", "other places say")} it too`
    : `${more} more may be related`;

  return (
    // Until the new answer is here, the old one's fixes would act on the wrong question or project.
    <div inert={isPlaceholderData} className="flex flex-col gap-4">
      <p role="status" className="sr-only">
        {isSure
          ? plural(total, "match", "matches")
          : answer
            ? answer.isOpposite
              ? "Only its opposite was saved."
              : "Only something near it was saved."
            : "It was never saved."}
      </p>
      <MemoryOff project={project} />
      <Silenced project={project} />
      {answer ? (
        <MatchCard match={answer} project={project} plain={!isSure} first={!isSure && save} />
      ) : (
        <VerdictCard
          tone="warning"
          headline={others.length ? "It was never saved in these words" : "It was never saved"}
          fixes={save}
        >
          <p className="text-muted">
            Nothing in memory, in an instruction file that loads at the start, or among deleted notes says this. Files
            that load later or never, such as a rule with <code>paths</code> or an AGENTS.md beside a CLAUDE.md, are not
            searched.
          </p>
        </VerdictCard>
      )}
      {isSure && save && <div className="flex flex-wrap items-center gap-3 text-muted">Not what you meant? {save}</div>}
      {others.length > 0 && (
        <details>
          <summary className="cursor-pointer py-1 text-muted">
            {othersTitle}
            {more > others.length && ` (the best ${others.length} are shown)`}
          </summary>
          <div className="mt-2 flex flex-col gap-2">
            {others.map((match) => (
              <MatchCard
                key={`${match.file}:${match.line}:${match.deletion?.changeId}`}
                match={match}
                project={project}
                plain
              />
            ))}
          </div>
        </details>
      )}
    </div>
  );
}
