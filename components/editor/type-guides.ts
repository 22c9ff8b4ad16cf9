import type { NoteType } from "@/lib/memory/model";

/** What each type is for, and the prompts in its empty form. */
export const TYPE_GUIDES: Record<NoteType, { purpose: string; body: string; why?: string; howToApply?: string }> = {
  feedback: {
    purpose: "a rule to follow",
    body: "What Claude should do, or stop doing",
    why: "The reason, or what went wrong without it",
    howToApply: "When and where it holds",
  },
  project: {
    purpose: "work or a decision",
    body: "What is under way or was decided, with full dates",
    why: "The constraint or goal behind it",
    howToApply: "How it should shape Claude's suggestions",
  },
  user: { purpose: "who you are", body: "Your role, what you know well, how you like to work" },
  reference: { purpose: "where to find things", body: "Where it is, and what to look there for" },
};
