import { useReadOnly } from "@/components/data/memory";
import { perform } from "@/components/data/perform";
import { useCall } from "@/components/data/use-call";
import { Button } from "@/components/ui/button";
import { Path } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { Notice, Pending } from "@/components/ui/states";
import { plural } from "@/lib/memory/words";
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

export function Answer({ project, question }: { project: ProjectView; question: string }) {
  const { data, error, isPlaceholderData } = useCall("why", { projectId: project.id, question }, { keep: true });
  const isReadOnly = useReadOnly();
  if (!data || error) return <Pending error={error} />;
  const { matches, total, indexVersion } = data;
  const isSaved = matches.some(({ isSure }) => isSure);
  const save = !isReadOnly && <SaveButton primary={!isSaved} project={project} text={question} label="Save it now" />;
  const cards = matches.map((match) => (
    <MatchCard key={`${match.file}:${match.line}:${match.deletion?.changeId}`} {...{ match, project, indexVersion }} />
  ));
  const count =
    total > matches.length
      ? `The best ${matches.length} of ${plural(total, "match", "matches")}`
      : plural(total, "match", "matches");

  return (
    // Until the new answer is here, the old one's fixes would act on the wrong question or project.
    <div inert={isPlaceholderData} className="flex flex-col gap-4">
      <p role="status" className="sr-only">
        {isSaved ? count : "It was never saved."}
      </p>
      <MemoryOff project={project} />
      {isSaved ? (
        <Section title={count}>
          {cards}
          {save && <div className="mt-1 flex flex-wrap items-center gap-3 text-muted">Not what you meant? {save}</div>}
        </Section>
      ) : (
        <>
          <VerdictCard
            tone="warning"
            headline={cards.length ? "It was never saved in these words" : "It was never saved"}
            fixes={save}
          >
            <p className="text-muted">
              Nothing in memory, in an instruction file that loads at the start, or among deleted notes says this. Files
              that load later or never, such as a rule with <code>paths</code> or an AGENTS.md beside a CLAUDE.md, are
              not searched.
            </p>
          </VerdictCard>
          {cards.length > 0 && <Section title="May be related">{cards}</Section>}
        </>
      )}
    </div>
  );
}
