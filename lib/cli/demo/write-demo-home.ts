import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Environment } from "@/lib/disk/environment";
import { slugOf } from "@/lib/memory/client/slug";
import { conversation, type DemoPlace, writeConversations } from "./conversations";
import { commitHistory, filesAfter } from "./git-history";
import { type DemoFolder, daysAgo, textOf } from "./notes";
import { kilnLog } from "./projects/kiln-log";
import { feiraLivre, hanabi } from "./projects/languages";
import { dotfiles, fieldGuide, researcher, userFiles } from "./projects/personal";
import { birdAtlas, birdAtlasFiles, birdcount, jukebox, seedIngest } from "./projects/stranded";
import { codeReviewer, tidepool, tidepoolFiles, tidepoolWorktree } from "./projects/tidepool";
import { tidepoolHistory } from "./projects/tidepool-history";
import { trailhead } from "./projects/trailhead";

const OLD_DAYS = 45;

function writeFiles(dir: string, files: Record<string, string>, days = OLD_DAYS): void {
  for (const [path, text] of Object.entries(files)) {
    const file = join(dir, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    utimesSync(file, daysAgo(days), daysAgo(days));
  }
}

const newest = ({ notes }: DemoFolder) => (notes.length ? Math.min(...notes.map(({ days }) => days)) : OLD_DAYS);

function writeFolder(dir: string, folder: DemoFolder): void {
  for (const note of folder.notes) writeFiles(dir, { [`${note.name}.md`]: textOf(note) }, note.days);
  if (folder.index) writeFiles(dir, { "MEMORY.md": folder.index }, newest(folder));
}

/** The files by which git, and so Claude, ties a worktree to its repository. */
function linkWorktree(repository: string, worktree: string): void {
  const gitDir = join(repository, ".git", "worktrees", "checkout");
  writeFiles(gitDir, {
    commondir: "../..\n",
    gitdir: `${join(worktree, ".git")}\n`,
    HEAD: "ref: refs/heads/checkout\n",
  });
  writeFiles(worktree, { ".git": `gitdir: ${gitDir}\n` });
}

/** Fills an empty home with made-up projects that between them show every feature. */
export function writeDemoHome({ home }: Environment): void {
  const config = join(home, ".claude");
  const code = (name: string) => join(home, "code", name);
  const known: string[] = [];
  const remember = (dir: string, folder?: DemoFolder): DemoPlace => {
    const slugDir = join(config, "projects", slugOf(dir));
    if (folder) writeFolder(join(slugDir, "memory"), folder);
    known.push(dir);
    return { dir, slugDir };
  };
  const repository = (name: string, folder?: DemoFolder, files: Record<string, string> = {}) => {
    writeFiles(code(name), { ".git/HEAD": "ref: refs/heads/main\n", "README.md": `# ${name}\n`, ...files });
    return remember(code(name), folder);
  };

  writeFiles(config, userFiles);
  writeFolder(join(config, "agent-memory", "researcher"), researcher);

  writeConversations({
    tidepool: repository("tidepool", tidepool, { ...tidepoolFiles, ...filesAfter(tidepoolHistory) }),
    kilnLog: repository("kiln-log", kilnLog),
    trailhead: repository("trailhead", trailhead, {
      "AGENTS.md": "# Trailhead\n\nRun `make check` before a commit.\n",
    }),
  });
  commitHistory(code("tidepool"), tidepoolHistory);
  writeFolder(join(code("tidepool"), ".claude", "agent-memory", "code-reviewer"), codeReviewer);
  repository("feira-livre", feiraLivre);
  repository("hanabi", hanabi);
  repository("dotfiles", dotfiles);

  const redirect = JSON.stringify({ autoMemoryDirectory: "~/Sync/claude-memory/field-guide" }, null, 2);
  repository("field-guide", undefined, { ".claude/settings.local.json": `${redirect}\n` });
  writeFolder(join(home, "Sync", "claude-memory", "field-guide"), fieldGuide);

  repository("bird-atlas", birdAtlas, birdAtlasFiles);
  remember(code("birdcount"), birdcount);
  remember(code("hackday-jukebox"), jukebox);
  linkWorktree(code("tidepool"), code("tidepool-checkout"));
  remember(code("tidepool-checkout"), tidepoolWorktree);
  writeFiles(home, { ".claude.json": JSON.stringify({ projects: Object.fromEntries(known.map((dir) => [dir, {}])) }) });

  const container = remember("/workspaces/seed-ingest", seedIngest);
  conversation(container, newest(seedIngest), "Import last night's catalogues.").save(container.slugDir);
}
