import { basename, isAbsolute, join, resolve } from "node:path";
import { settingsFiles } from "@/lib/disk/client/settings-files";
import { expandHome } from "@/lib/disk/environment";
import { statOf } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import type { ConfigDir, Project } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";

/** What a hook prints on these events is given to Claude. */
const CONTEXT_EVENTS = ["SessionStart", "UserPromptSubmit"];
const PROJECT_SETTINGS = ["settings.json", "settings.local.json"];
const LARGEST_SCRIPT = 256 * 1024;

/** Claude Code never reads `<config>/memory` by itself, but an instruction file or a hook may. */
export function isGlobalMemoryUsed(scan: Scan, config: ConfigDir, folder: string, projects: Project[]) {
  const configDir = config.path;
  const instructions = [...new Set([config, ...projects].flatMap((owner) => owner.instructions))];
  if (instructions.some(({ realFile }) => isInside(folder, realFile))) return true;
  const hooks = [
    ...settingsFiles(scan, configDir, null).flatMap(({ file }) => hookTexts(scan, configDir, file, null)),
    ...projects.flatMap(({ root }) =>
      root ? PROJECT_SETTINGS.flatMap((name) => hookTexts(scan, configDir, join(root, ".claude", name), root)) : [],
    ),
  ];
  const parents = [basename(configDir), "CLAUDE_CONFIG_DIR"];
  return [...instructions.map(({ text }) => text), ...hooks].some((text) => {
    // `"${CLAUDE_CONFIG_DIR}"/memory`, `.claude\memory` and `join(".claude", "memory")` all name it.
    const plain = text.replace(/["'}]/g, "").replace(/ ?[\\/,]+ ?/g, "/");
    return parents.some((parent) => plain.includes(`${parent}/memory`));
  });
}

/** The commands of a settings file's hooks, and the scripts that they run. `root` is the project that the file is in. */
function hookTexts(scan: Scan, configDir: string, file: string, root: string | null): string[] {
  return hookCommands(scan, file).flatMap((command) => [command, ...scriptsIn(scan, configDir, command, root)]);
}

function hookCommands(scan: Scan, file: string): string[] {
  try {
    const { hooks } = JSON.parse(scan.file(file)?.text ?? "");
    return CONTEXT_EVENTS.flatMap((event) => hooks[event] ?? [])
      .flatMap((group) => group?.hooks ?? [])
      .flatMap((hook) => (typeof hook?.command === "string" ? [hook.command] : []));
  } catch {
    return [];
  }
}

/** The text of each file that a command names by its full path, or from its project's root. */
function scriptsIn(scan: Scan, configDir: string, command: string, root: string | null): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"';|&])+/g) ?? [];
  return words.flatMap((word) => {
    const bare = word
      .replace(/["']/g, "")
      .replace(/^\$(?:HOME|\{HOME\})/, "~")
      .replace(/^\$(?:CLAUDE_CONFIG_DIR|\{CLAUDE_CONFIG_DIR[^}]*\})/, () => configDir)
      .replace(/^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR\})/, ".");
    const named = expandHome(bare, scan.env.home);
    const file = root ? resolve(root, named) : named;
    // A repository does not get to point us at any other place.
    if (root && ![root, configDir].some((dir) => isInside(dir, file))) return [];
    const stats = isAbsolute(file) ? statOf(file) : undefined;
    return stats?.isFile() && stats.size <= LARGEST_SCRIPT ? (scan.file(file)?.text ?? []) : [];
  });
}
