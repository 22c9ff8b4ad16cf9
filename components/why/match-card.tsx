import { type ReactNode, useId } from "react";
import { indexHref, instructionHref, noteHref } from "@/components/data/address";
import { useMemory } from "@/components/data/memory";
import { folderLabel } from "@/components/data/places";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { Highlight } from "@/components/ui/highlight";
import { type Tone, ToneIcon } from "@/components/ui/states";
import type { Match } from "@/lib/audit/why/match";
import { plainText } from "@/lib/memory/text/words";
import { Fixes, type FixProps } from "./fixes";
import { wordingOf } from "./wording";

interface VerdictProps {
  tone: Tone;
  headline: string;
  fixes: ReactNode;
  children: ReactNode;
}

export function VerdictCard({ tone, headline, fixes, children }: VerdictProps) {
  const id = useId();
  return (
    <article aria-labelledby={id} className="panel flex gap-2 p-3">
      <ToneIcon tone={tone} className="mt-1" />
      <div className="flex min-w-0 flex-1 flex-col gap-2 wrap-anywhere">
        <p id={id} className="-mb-1.5 font-semibold text-base">
          {headline}
        </p>
        {children}
        <div className="flex flex-wrap gap-2 empty:hidden">{fixes}</div>
      </div>
    </article>
  );
}

function hrefOf({ source, file, folderId, path, line, deletion, isSetting }: Match): string | null {
  if (deletion?.whole || isSetting) return null;
  if (source === "instruction") return instructionHref(file, { line });
  if (!folderId || !path) return null;
  return source === "fact" ? indexHref(folderId, line) : noteHref(folderId, path);
}

export function MatchCard({ first, ...props }: FixProps & { first?: ReactNode }) {
  const { match, project } = props;
  const memory = useMemory();
  const folder = memory.folders.get(match.folderId ?? "");
  const where = folder ? folderLabel(memory, folder) : "a folder that is gone too";
  const { tone, headline, reason } = wordingOf(match, project.name, where, folder?.use);
  const to = hrefOf(match);
  return (
    <VerdictCard
      tone={tone}
      headline={headline}
      fixes={
        <>
          {first}
          <Fixes {...props} />
        </>
      }
    >
      <p className="text-muted">{reason}</p>
      <div className="flex flex-col gap-1 rounded-md bg-surface px-3 py-2">
        <p className="flex flex-wrap gap-x-2">
          {to ? (
            <AppLink href={to} className="link font-medium">
              <Highlight text={match.title} terms={match.titleMarks} />
            </AppLink>
          ) : (
            <span className="font-medium">{match.title}</span>
          )}
          <span className="text-muted">{folder ? where : <Path path={match.file} />}</span>
        </p>
        <p dir="auto">
          <Highlight text={match.excerpt} terms={match.marks} />
        </p>
        {match.entry && ["loads", "hook-silent"].includes(match.verdict) && (
          <p className="text-muted">Its entry: {plainText(match.entry.text)}</p>
        )}
      </div>
    </VerdictCard>
  );
}
