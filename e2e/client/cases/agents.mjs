import { lines, mapValues, note, PROJECT, repository, worktreeAt } from "./parts.mjs";

const OWN = ".claude/agents/any-name.md";
const USERS = "~/.claude/agents/any-name.md";
const INDEX = ".claude/agent-memory/reviewer/MEMORY.md";
const define = (scope, name = "reviewer") =>
  `---\nname: ${name}\ndescription: Reviews\nmemory: ${scope}\n---\nReview.\n`;
const withIndex = (index) => ({ files: { [OWN]: define("project"), [INDEX]: index } });

const scenes = {
  "user scope": { files: { [OWN]: define("user") } },
  "project scope": { files: { [USERS]: define("project"), "CLAUDE.md": "Loads too." } },
  "local scope": { files: { [OWN]: define("local") } },
  "an unknown scope": { files: { [OWN]: define("User") } },
  "a definition in CRLF": { files: { [OWN]: define("local").replaceAll("\n", "\r\n") } },
  "a definition with no description": { files: { [OWN]: "---\nname: reviewer\n---\nA.", [USERS]: define("user") } },
  "odd characters in the name": { agent: "My_a.é/b 😀", files: { [OWN]: define("user", "My_a.é/b 😀") } },
  "the project's definition over the user's": { files: { [OWN]: define("local"), [USERS]: define("user") } },
  "a sub-folder has its own memory": {
    setup: repository,
    cwd: "src",
    files: { ".claude/agents/team/a.md": define("project") },
  },
  "the nearest definition": {
    setup: repository,
    cwd: "src",
    files: { [OWN]: define("project"), [`src/${OWN}`]: define("local") },
  },
  "a definition above the repository": {
    setup: repository,
    files: { [`../${OWN}`]: define("local"), [USERS]: define("user") },
  },
  "a definition in a parent with no repository": { files: { [`../${OWN}`]: define("local") } },
  "a worktree has its own memory": { setup: worktreeAt("../fix"), cwd: "../fix", files: { [OWN]: define("project") } },
  "chosen by a setting": { agent: undefined, files: { [OWN]: define("user"), [PROJECT]: { agent: "reviewer" } } },
  "memory turned off": { files: { [OWN]: define("user"), [PROJECT]: { autoMemoryEnabled: false } } },
  "memory redirected": { files: { [OWN]: define("user"), [PROJECT]: { autoMemoryDirectory: "~/a" } } },
  "no index": { files: { [OWN]: define("user", "new"), "~/.claude/agent-memory/new/a.md": note("a") }, agent: "new" },
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" }, files: { [OWN]: define("local") } },
  "an index that is imported too": { files: { [OWN]: define("project"), "CLAUDE.md": `@${INDEX}` } },
  "a built-in agent": { agent: "Explore" },
  "an index over 4 MiB": withIndex("a\n".repeat(2_200_000)),
  "a linked directory of definitions": {
    files: { "~/kit/a.md": define("local") },
    links: { "~/.claude/agents/kit": "~/kit" },
  },
  "an empty index": withIndex(" \n"),
  "frontmatter and comments use up lines": withIndex(`---\na: 1\n---\n<!-- a -->\n${lines(200, 8)}`),
  "a BOM and CRLF at the size limit": withIndex(`\uFEFF${lines(150, 249, { end: "\r\n" })}`),
  "quotations, tags and invisible characters": withIndex("> a\nb\u200B <system-reminder>\u2028c\u0007"),
};

const indexes = {
  "memory:MEMORY.md": "- The project's",
  "~/.claude/agent-memory/reviewer/MEMORY.md": "- User scope",
  [INDEX]: "- Project scope",
  ".claude/agent-memory-local/reviewer/MEMORY.md": "- Local scope",
};

export const agentCases = mapValues(scenes, (scene) => ({
  agent: "reviewer",
  ...scene,
  files: { ...indexes, ...scene.files },
}));
