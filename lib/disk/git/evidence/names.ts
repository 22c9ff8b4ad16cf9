// What became of cited names and package scripts: whether the code has them now, and which commits touched them.
import { join } from "node:path";
import { lstatOf } from "@/lib/disk/files/look";
import type { Cited, Fate } from "@/lib/memory/citations";
import { Checkout } from "./checkout";
import { type Tree, UNSEEN } from "./paths";
import { type IsLater, type PastCommit, plainCommit, readDiffs, stillThere, type Timeline } from "./timeline";

const excluding = (globs: string[]) => globs.map((glob) => `:(exclude,icase)${glob}`);

/** Words about the code are no proof that a name lives. */
const PROSE = excluding(["*.md", "*.mdx", "*.mdc", "*.markdown", "*.rst", "*.adoc", "*.claude/agent-memory*"]);
/** The files in which a name may be defined. Data and media would take most of the time, and define nothing. */
const SOURCE =
  /(?:\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|scala|[cf]s|cc|cpp|hpp|[chm]|mm|php|sh|ps1|sql|vue|svelte|astro|exs?|lua|dart|zig|gd|sol|tf|proto|prisma|graphql|ya?ml|toml)|\.env\.\w+|package\.json|Makefile|Dockerfile)$/;
const GENERATED = excluding(["*-lock.*", "*.min.*"]);

const WORD = /[A-Za-z_]\w{3,}/g;
const MANIFEST = /(?:^|\/)package\.json$/;
const MANIFEST_KEY = /"([^"\n]{1,80})"\s*:\s*"/g;
const LONGEST_LINE = 2000;

const scriptKey = (name: string) => `run ${name}`;
const keyOf = ({ kind, text }: Cited) => (kind === "script" ? scriptKey(text) : text);
const scriptsIn = (json: string) => [...json.matchAll(MANIFEST_KEY)].map(([, name = ""]) => scriptKey(name));

const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!define)|--|<!--)/;
const TEST_FILE = /(?:^|\/)(?:__tests__|__mocks__|fixtures|vendor|node_modules)\/|[._](?:test|spec)\.\w+$/;
const DECLARES =
  /\b(?:function\*?|class|const|let|var|val|def|defp|fn|fun|func(?: \([^)]*\))?|type|interface|enum|struct|trait|module|model|macro|define|static|record|table(?: if not exists)?)\s+["`]?$/i;
const MEMBER =
  /^\s*(?:(?:public|private|protected|internal|static|async|readonly|override|abstract|export|pub|get) )*$/;
const TYPED_MEMBER = /^\s*(?:public|private|protected|internal) [\w<>[\],.? ]+ $/;
const FROM_ENVIRONMENT = /env(?:iron)?(?:\.|\[["']|(?:\.get|::var)?\(["'])$/i;

/**
 * Whether a line makes the name the repository's own. A library's `useEffect` that the code no longer calls is not
 * gone, and neither is a note about it out of date.
 */
function defines(path: string, line: string, name: string): boolean {
  if (TEST_FILE.test(path)) return false;
  const at = line.search(`\\b${name}\\b`);
  const before = line.slice(0, at);
  const after = line.slice(at + name.length);
  if (DECLARES.test(before)) return !/\b(?:import|require)\b/.test(line) && !/^\s*,?\s*$/.test(after);
  if (FROM_ENVIRONMENT.test(before) || TYPED_MEMBER.test(before)) return true;
  if (!MEMBER.test(before)) return false;
  const isMethod = /^(?:<.*>)?\([^()]*\)\s*(?::.*)?\{/.test(after) || (/\w/.test(before) && after.startsWith("("));
  const isConstant = /^[A-Z\d_]+$/.test(name) && /^\s*[:=]/.test(after);
  const isField = /^\??: .*;\s*$/.test(after);
  return isMethod || isConstant || isField;
}

interface Trail {
  isInCode: boolean;
  /** The commits that changed or removed its definition, newest first. */
  touches: PastCommit[];
  /** The newest commit that took a use of it out, other than from a comment. */
  removal?: PastCommit;
}

export class NameFates {
  private readonly trails = new Map<string, Trail>();
  private isCodeRead = false;

  constructor(
    private readonly checkout: Checkout,
    cited: Cited[],
  ) {
    for (const item of cited) this.trails.set(keyOf(item), { isInCode: false, touches: [] });
  }

  /** `commits`: those made since the oldest of the citations, newest first. */
  async read(tree: Tree, timeline: Timeline, commits: PastCommit[]): Promise<void> {
    if (!this.trails.size) return;
    const { checkout } = this;
    for (const name of tree.paths.names()) if (!/\.mdx?$/.test(name)) this.meet(name.match(WORD));
    const [isWhole] = await Promise.all([this.readCode(checkout, checkout.head), this.readChanges(timeline, commits)]);
    this.isCodeRead = isWhole;
    if (![...this.trails.values()].some(({ isInCode, touches }) => !isInCode && touches.length)) return;

    // What looks removed may live on in work that is not committed, or in a submodule.
    await this.readCode(checkout, "--untracked");
    for (const dir of tree.submodules.map((path) => join(checkout.root, path))) {
      if (lstatOf(join(dir, ".git"))) await this.readCode(new Checkout(dir, "HEAD"), "HEAD");
    }
  }

  of(cited: Cited, isLater: IsLater): Fate {
    const trail = this.trails.get(keyOf(cited));
    if (trail?.isInCode) return stillThere(trail.touches.filter(isLater));
    if (!this.isCodeRead || !trail?.touches.length || !trail.removal || !isLater(trail.removal)) return UNSEEN;
    return { state: "removed", commits: [plainCommit(trail.removal)] };
  }

  private meet(keys: string[] | null): void {
    for (const key of keys ?? []) {
      const trail = this.trails.get(key);
      if (trail) trail.isInCode = true;
    }
  }

  /** One pass over all the code, of a commit or of the working files: git would search it once for each name. */
  private async readCode(checkout: Checkout, where: string): Promise<boolean> {
    const everyLine = ["-I", "-h", "-F", "-e", "", where, "--"];
    const words = { onLines: (lines: string) => this.meet(lines.match(WORD)) };
    const scripts = { onLines: (lines: string) => this.meet(scriptsIn(lines)) };
    const code = await checkout.ask(["grep", ...everyLine, ...PROSE], words);
    const manifests = await checkout.ask(["grep", ...everyLine, "*package.json"], scripts);
    return code.isWhole && manifests.isWhole;
  }

  private async readChanges({ changes }: Timeline, commits: PastCommit[]): Promise<void> {
    const endings = new Set([...changes.keys()].flatMap((path) => SOURCE.exec(path)?.[0] ?? []));
    if (!endings.size) return;
    const pathspecs = [...[...endings].map((ending) => `*${ending}`), ...GENERATED];
    await readDiffs(this.checkout, commits, pathspecs, ({ commit, path, isRemoved, text }) => {
      if (!isRemoved || text.length > LONGEST_LINE || COMMENT.test(text)) return;
      const scripts = MANIFEST.test(path) ? scriptsIn(text) : [];
      for (const key of [...(text.match(WORD) ?? []), ...scripts]) {
        const trail = this.trails.get(key);
        if (!trail) continue;
        trail.removal ??= commit;
        if (trail.touches.at(-1) === commit) continue;
        if (scripts.includes(key) || defines(path, text, key)) trail.touches.push(commit);
      }
    });
  }
}
