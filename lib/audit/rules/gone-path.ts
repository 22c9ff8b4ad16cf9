import type { Rule } from "@/lib/audit/rule";
import { type Phrase, phraseAt } from "@/lib/audit/shared/prose";
import { repositoryOf } from "@/lib/audit/shared/repository-of";
import { listSome } from "@/lib/audit/shared/wording";
import { findNote, findProject } from "@/lib/memory/lookup";
import { maskFences } from "@/lib/memory/markdown/code-mask";
import type { TextFile } from "@/lib/memory/model";
import { withTilde } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { memoize } from "@/lib/memory/util/memoize";

const MOST_PER_FILE = 50;
/** A file with an extension, or a directory with its closing slash, standing alone in a code span or in prose. */
const PATH =
  /(?:\.\/)?((?:~?\/)?(?:(?:\.?\w[\w.-]{0,60}|\([\w-]{1,40}\)|\[[\w.]{1,40}\])\/){1,16}(?:[\w-][\w.-]{0,80}\.[a-z]{1,6}|(?=`)))(?::\d+(?:-\d+)?)?(?=$|[\s`),;*]|[.:](?:\s|$))/my;
const GENERATED =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|tmp|logs?|\.git|\.next|\.venv|worktrees)\/|\.(?:log|local\.\w+)$|\b(?:foo|bar|xxx|example|path\/to)\b|NNN|XXX|YYYY|\.\./;
/** The note itself says that the file is not there, not yet, or in another repository or package. */
const KNOWN_ABSENT =
  /→|->|\b(?:remov|delet|renam|moved|movid|replac|apagad|exclu[ií]d|renomead|antig|create\b|creating|be created|criar|planned|will |would |no longer|used to|former|old |not exist|is no |não (?:existe|há)|(?:never|don't|do not|não|nunca) (?:add|put|commit|write|adicion|coloq)|(?<!\b(?:the|this|our) )repo(?:sitory)?\b(?! (?:class|pattern|layer))|repositório|package\b|pacote|upstream|e\.g|example|exemplo|branch|gitignore)/i;

const OPENERS = " \t\n`(*";

/** Goes from slash to slash: trying the pattern at every word would take most of an audit's time. */
function citedIn({ text }: TextFile) {
  const prose = text.includes("/") ? maskFences(text) : "";
  const cited: { path: string; where(): Phrase }[] = [];
  let slash = prose.indexOf("/");
  let tried = -1;
  for (; slash !== -1 && cited.length < MOST_PER_FILE; slash = prose.indexOf("/", slash + 1)) {
    let start = slash;
    while (start > tried + 1 && !OPENERS.includes(prose.charAt(start - 1))) start--;
    const isNewWord = start === 0 || OPENERS.includes(prose.charAt(start - 1));
    tried = slash;
    PATH.lastIndex = start;
    const match = isNewWord ? PATH.exec(prose) : null;
    if (match?.[1]) cited.push({ path: match[1], where: () => phraseAt(prose, match) });
  }
  return cited;
}

/** Only the paths are remembered: the matches, which few notes ever need, weigh several times as much. */
const pathsIn = memoize((source: TextFile) => citedIn(source).map(({ path }) => path));

export const gonePath: Rule = {
  id: "gone-path",
  severity: "warning",
  inReview: "doubt",
  heading: (count) => `${plural(count, "file cites", "files cite")} a path that is gone`,
  why: "Claude will look for code where it no longer is, and the rest of the note may be as old.",
  question: "Find where that code went and check the rest against it. Update the file or propose deleting it.",
  file(source, { exists }, folder, model) {
    const repository = repositoryOf(folder, findProject(model, folder.projectId));
    if (!repository) return [];
    // Only a path in the repository, or one that starts in one of its own directories, is clearly about it.
    const prefixes = [repository, withTilde(repository, model.home)].map((dir) => `${dir.replaceAll("\\", "/")}/`);
    const isGone = (cited: string) => {
      const prefix = /^[~/]/.test(cited) ? prefixes.find((start) => cited.startsWith(start)) : "";
      const path = cited.slice(prefix?.length);
      return (
        prefix !== undefined &&
        (prefix !== "" || exists(repository, path.slice(0, path.indexOf("/")))) &&
        !GENERATED.test(path) &&
        // TypeScript is imported by the name of its output.
        ![path, path.replace(/\.js$/, ".ts")].some((name) => exists(repository, name)) &&
        !findNote(folder, path)
      );
    };
    if (!pathsIn(source).some(isGone)) return [];
    const gone = citedIn(source).filter(
      ({ path, where }) => isGone(path) && !KNOWN_ABSENT.test(where().around.replaceAll(path, "")),
    );
    if (!gone[0]) return [];
    const paths = [...new Set(gone.map(({ path }) => path))];
    const message = `Cites ${listSome(paths)}, which ${paths.length > 1 ? "are" : "is"} not in the repository.`;
    return [{ file: source.file, line: gone[0].where().line, message }];
  },
};
