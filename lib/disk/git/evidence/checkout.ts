import { type GitCommand, type GitFailure, type GitOptions, runGit } from "@/lib/disk/git/run";

/** For all the code, or all its changes. */
const LONG_READ_MS = 60_000;

/** Why there is less evidence than there could be. */
export type Limit = GitFailure | "shallow" | "no-history";

/** One look at one checkout, which keeps what got in its way. */
export class Checkout {
  limit: Limit | null = null;

  constructor(
    readonly root: string,
    /** The commit that is asked about. */
    readonly head: string,
  ) {}

  /** What git printed, and whether that is all of it. */
  async ask(command: GitCommand, options?: GitOptions): Promise<{ text: string; isWhole: boolean }> {
    const timeoutMs = options?.onLines ? LONG_READ_MS : undefined;
    const { failure, output } = await runGit(this.root, command, { timeoutMs, ...options });
    this.limit ??= failure;
    return { text: output.toString(), isWhole: failure === null };
  }
}

/** Each ends the sentence "Less is known of what notes cite, because…". */
export const LIMIT_CAUSES: Record<Limit, string> = {
  missing: "git is not installed",
  refused: "git does not trust a repository that another user owns",
  timeout: "git took too long",
  "too-large": "the history is too long to read in full",
  failed: "git could not read all of the history, as happens in a partial clone",
  shallow: "the clone is shallow",
  "no-history": "the project has no git history",
};
