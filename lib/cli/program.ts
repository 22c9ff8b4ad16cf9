import { Command, InvalidArgumentError, Option } from "commander";
import { environmentFor, type Flags, type Invocation } from "./invocation";
import { safe } from "./print/terminal";

type CommandModule = () => Promise<{ run(invocation: Invocation): unknown }>;

const EXAMPLES = `
Examples:
  memory-dashboard                      open the dashboard on your memory
  memory-dashboard --demo               try it on made-up projects
  memory-dashboard context              what Claude loads in this directory
  memory-dashboard check --fix --dry-run
  memory-dashboard move ~/code/old-name ~/code/new-name
  memory-dashboard backup memory.zip

Exit status: 0 done; 1 check found an error; 2 bad usage or failure.`;

const EXAMPLES_OF: Record<string, string[]> = {
  list: ["--usage --json"],
  context: ["~/code/shop", "--agent code-reviewer"],
  search: ["postgres tests", `'"never mock"'`],
  check: ["~/code/shop", "--fix --dry-run", "--since origin/main --fail-on warning --format github"],
  verify: ["--dry-run", "~/code/shop --max-cost 0.50"],
  archive: ["memory/story-*.md --dry-run", "memory/MEMORY.md:40-72"],
  unarchive: ["memory/archive/story-12.md"],
  move: ["~/code/old-name ~/code/new-name --dry-run", "~/code/shop /workspaces/shop --share"],
  plugin: ["install", "status", "remove"],
  backup: ["memory.zip"],
  restore: ["memory.zip --dry-run", "memory.zip --map /Users/me=/home/me"],
};

function examplesOf(name: string): string {
  const lines = EXAMPLES_OF[name]?.map((args) => `  memory-dashboard ${name} ${args}`);
  return lines ? `\nExamples:\n${lines.join("\n")}` : "";
}

function collect(value: string, earlier: string[] = []): string[] {
  // An unset shell variable must not come to mean the working directory.
  if (!value.trim()) throw new InvalidArgumentError("It must not be empty.");
  return [...earlier, value];
}

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(value);
}

function parseDollars(value: string): number {
  if (!/^\d*\.?\d+$/.test(value) || Number(value) < 0.01) throw new InvalidArgumentError("Give at least 0.01.");
  return Number(value);
}

/** Each command's code loads only when it runs, which keeps the quick ones quick. */
export function createProgram(version: string): Command {
  const runs = (command: Command, load: CommandModule) =>
    command.action(async () => {
      // The dashboard itself takes no arguments, so one is a mistyped command; commander suggests the right one.
      if (!command.parent && command.args.length) (command as Command & { unknownCommand(): never }).unknownCommand();
      const flags = command.optsWithGlobals<Flags>();
      const [module, env] = await Promise.all([load(), environmentFor(flags)]);
      await module.run({ env, flags, args: command.args, version });
    });

  const program = new Command("memory-dashboard")
    .description("See, search and clean up what Claude Code remembers. With no command, opens the dashboard.")
    .version(version)
    .option("--port <n>", "port to listen on, else the next free one; 0 picks any", parsePort)
    .option("--no-open", "do not open a browser")
    .option("--read-only", "refuse every change")
    .option("--demo", "use a throw-away home with made-up projects")
    .option("--claude-dir <dir>", "Claude Code's config directory (repeatable)", collect)
    .option("--folder <dir>", "another memory folder to show (repeatable)", collect)
    .option("--no-transcripts", "never open a conversation's transcript")
    .option("--json", "print JSON")
    .configureOutput({ outputError: (message, write) => write(safe(message)) })
    .helpCommand(true)
    .showHelpAfterError("Run memory-dashboard --help for usage.")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  const command = (usage: string, description: string, load: CommandModule) =>
    runs(program.command(usage).description(description), load).addHelpText("after", ({ command }) =>
      examplesOf(command.name()),
    );
  const dryRun = ["--dry-run", "show what would change, and change nothing"] as const;

  command("list", "list every folder and note", () => import("./commands/list")).option(
    "--usage",
    "count the conversations that opened each note",
  );
  command(
    "context [dir]",
    "show what Claude loads when started in a directory",
    () => import("./commands/context"),
  ).option("--agent <name>", "that agent's memory instead of the project's");
  command("search <query...>", "search notes, indexes and instruction files", () => import("./commands/search"));
  command("check [dir]", "find problems, in all projects or one", () => import("./commands/check"))
    .option("--since <ref>", "only what this branch made wrong since it left that commit")
    .addOption(new Option("--fail-on <level>", "the least finding that exits 1").choices(["error", "warning"]))
    .addOption(new Option("--format <name>", "github prints annotations").choices(["text", "github"]))
    .option("--fix", "apply the fixes that lose nothing")
    .option(...dryRun);
  command(
    "archive <file...>",
    "move notes to archive/, where they no longer load",
    () => import("./commands/archive"),
  ).option(...dryRun);
  command("unarchive <file...>", "bring notes back, with their entries", () => import("./commands/unarchive")).option(
    ...dryRun,
  );
  command("review [dir]", "list the decisions that wait, most important first", () => import("./commands/review"));
  command("verify [dir]", "ask your own Claude Code which notes are still true", () => import("./commands/verify"))
    .option("--max-cost <usd>", "stop at about this many dollars (default: 2)", parseDollars)
    .option("--all", "also ask about notes that have a verdict at this commit")
    .option("--answers <file>", "take answers made elsewhere instead; - is stdin")
    .option("--dry-run", "show what would be sent, and run nothing");
  command("history", "list recorded changes, newest first", () => import("./commands/history"));
  command("undo [id]", "take back a change; with no id, the latest made here", () => import("./commands/undo"));
  command("snapshot", "quietly record what changed on disk", () => import("./commands/snapshot"));
  command("move <from> <to>", "give memory to a renamed or moved project", () => import("./commands/move"))
    .option("--share", "merge once, then both paths load one folder")
    .option("--unshare", "end the sharing, with a copy for each")
    .option(...dryRun);
  command("backup <file>", "write all memory to a zip", () => import("./commands/backup"));
  command("restore <file>", "merge a backup, zipped or unpacked, into this machine", () => import("./commands/restore"))
    .option("--map <old=new>", "restore what was under one path to another (repeatable)", collect)
    .option("--include-old", "also restore notes that were since changed or deleted here")
    .option(...dryRun);
  command(
    "plugin <action>",
    "install, remove or show the status of the plugin for Claude Code",
    () => import("./commands/plugin"),
  );
  // It is listed here for the help. bin.cjs starts it, without any of this.
  program.command("hook").description("answer one of Claude Code's hook events, read from stdin; always exits 0");
  return runs(program.allowExcessArguments(), () => import("./commands/serve"));
}
