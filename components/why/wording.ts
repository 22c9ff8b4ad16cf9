import { formatDate } from "@/components/ui/format";
import type { Tone } from "@/components/ui/states";
import type { Match } from "@/lib/audit/why/match";
import type { FolderUse } from "@/lib/memory/model";

interface Wording {
  tone: Tone;
  headline: string;
  reason: string;
}

const DELETED_BY: Record<string, string> = {
  claude: "by Claude",
  dashboard: "in this dashboard",
  outside: "outside this dashboard",
};

function deletionWording({ deletion }: Match, where: string): Omit<Wording, "tone"> {
  const date = formatDate(Date.parse(deletion?.at ?? ""));
  const by = DELETED_BY[deletion?.by ?? ""];
  if (deletion?.onlyInTranscript) {
    return {
      headline: `It was deleted some time after ${date}`,
      reason: `A transcript shows Claude writing it in ${where} that day, and the file is gone.`,
    };
  }
  const reason = deletion?.whole
    ? `The file was removed from ${where} ${by}.`
    : `The file is still there, but these words were taken out ${by}.`;
  return { headline: `It was deleted on ${date}`, reason };
}

/** A match's verdict in plain words. `where` names its folder, and `use` is that folder's. */
export function wordingOf(match: Match, project: string, where: string, use?: FolderUse): Wording {
  const { tone, headline, reason } = verdictWording(match, project, where, use);
  if (match.strength === "sure") return { tone, headline, reason };
  if (match.isOpposite) {
    return match.verdict === "loads"
      ? {
          tone: "error",
          headline: "Claude is told the opposite",
          reason: "What loads has your words, but seems to say the opposite. Edit it if it is wrong.",
        }
      : {
          tone: "warning",
          headline: "What is saved says the opposite",
          reason: `It has your words, but seems to say the opposite. ${reason}`,
        };
  }
  const lacks = `It does not say ${match.missing.map((word) => `“${word}”`).join(" or ")}.`;
  if (match.verdict === "loads") {
    return {
      tone: "info",
      headline: "Only near: something like it loads",
      reason: `${lacks} Check that it means the same.`,
    };
  }
  const lowered = headline.charAt(0).toLowerCase() + headline.slice(1);
  return { tone: "warning", headline: `Only near: ${lowered}`, reason: `${lacks} ${reason}` };
}

function verdictWording(match: Match, project: string, where: string, use?: FolderUse): Wording {
  const say = (tone: Tone, headline: string, reason: string) => ({ tone, headline, reason });
  const isNote = match.source === "note";
  switch (match.verdict) {
    case "loads": {
      const given = isNote ? "its entry, and the note only if it chooses to open it" : "these words";
      return say(
        "ok",
        "It loads every time",
        `Claude is given ${given}. That is advice, which it can overlook: only a hook enforces a rule.`,
      );
    }
    case "hook-silent":
      return say(
        "warning",
        match.entry?.saysSome
          ? "Its entry loads, but says only part of this"
          : "Its entry loads, but does not mention this",
        "Claude sees only the entry, and gets the rest only if that makes it open the note.",
      );
    case "past-cut":
      return match.line
        ? say(
            "error",
            isNote ? "Its entry is past the cut" : "It is past the cut",
            `Claude stops reading the index before it gets to these words, at line ${match.line}.`,
          )
        : say(
            "error",
            "It is past the cut",
            "With no index, Claude is given a list of the newest notes only, and this one does not fit.",
          );
    case "commented-out":
      return say("error", "It is inside a comment", "HTML comments are removed before Claude gets the file.");
    case "unlinked":
      if (match.isViaLost) {
        return say("error", "Only a note past the cut leads to it", `Claude knows neither of it nor of ${match.via}.`);
      }
      return match.via
        ? say(
            "warning",
            "No entry points to it",
            `Claude can find it only by opening ${match.via} and following a link there.`,
          )
        : say(
            "error",
            "Nothing points to it",
            "No entry in the index leads to this note, so Claude does not know that it exists.",
          );
    case "archived":
      return say("warning", "It is archived", "It was moved to the archive, and nothing that loads points to it.");
    case "memory-off":
      return say(
        "error",
        "It is saved, but memory is off here",
        `Nothing in this folder loads while memory is off in ${project}.`,
      );
    case "silenced":
      return say(
        "error",
        "It is saved, but the index is turned off here",
        `CLAUDE_CODE_DISABLE_CLAUDE_MDS keeps instruction files and the memory index from loading in ${project}.`,
      );
    case "unapproved":
      return say(
        "warning",
        "It loads only if you approved it",
        "The file is imported from outside the project, which Claude Code asks about once.",
      );
    case "on-request":
      return say(
        "warning",
        "It is in a folder that does not load by itself",
        `Claude reads ${where} only when it is told to, or when an instruction file imports it.`,
      );
    case "other-project":
      return say(
        "warning",
        "It is in another project",
        match.source === "instruction"
          ? `It is in an instruction file that does not load in ${project}.`
          : `It was saved in ${where}. Memory is kept per project, so ${project} does not get it.`,
      );
    case "agent":
      return say(
        "warning",
        "It is in an agent’s memory",
        use === "no-agent"
          ? `It was saved in ${where}, and no agent is defined to load that folder.`
          : `Only ${where} loads that folder. The main conversation does not.`,
      );
    case "stranded":
      return say(
        "error",
        "It is in a stranded folder",
        `No project here loads ${where}. That happens when a repository is moved or renamed.`,
      );
    case "deleted":
      return { tone: "error", ...deletionWording(match, where) };
  }
}

/** For the user to paste into Claude Code. */
export const hookPrompt = ({ rule, written, file }: Match) =>
  `Write a Claude Code hook that enforces this rule, so that it no longer depends on memory:

${rule ?? written}

The rule is from ${file}; read that first. Choose the hook event that can stop a violation before it happens (usually PreToolUse), have the hook explain the rule when it blocks, and add it to this project's .claude/settings.json. Show me one case that it blocks and one that it lets through. If a script cannot check this rule, say so instead.`;
