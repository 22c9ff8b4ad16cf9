import { basename, isAbsolute, join } from "node:path";
import { expandHome } from "@/lib/disk/environment";
import { statOf } from "@/lib/disk/files/look";
import type { Scan } from "@/lib/disk/model/scan";
import type { InstructionFile } from "@/lib/memory/model";
import { isInside } from "@/lib/memory/paths";

/** What a hook prints on these events is given to Claude. */
const CONTEXT_EVENTS = ["SessionStart", "UserPromptSubmit"];
const LARGEST_SCRIPT = 256 * 1024;

/** Claude Code never reads `<config>/memory` by itself, but an instruction file or a hook of the user's may. */
export function isGlobalMemoryUsed(scan: Scan, configDir: string, folder: string, instructions: InstructionFile[]) {
  if (instructions.some(({ realFile }) => isInside(folder, realFile))) return true;
  const commands = hookCommands(scan, configDir);
  const scripts = commands.flatMap((command) => scriptsIn(scan, configDir, command));
  const parents = [basename(configDir), "CLAUDE_CONFIG_DIR"];
  return [...instructions.map(({ text }) => text), ...commands, ...scripts].some((text) => {
    // `"${CLAUDE_CONFIG_DIR}"/memory`, `.claude\memory` and `join(".claude", "memory")` all name it.
    const plain = text.replace(/["'}]/g, "").replace(/ ?[\\/,]+ ?/g, "/");
    return parents.some((parent) => plain.includes(`${parent}/memory`));
  });
}

function hookCommands(scan: Scan, configDir: string): string[] {
  try {
    const { hooks } = JSON.parse(scan.file(join(configDir, "settings.json"))?.text ?? "");
    return CONTEXT_EVENTS.flatMap((event) => hooks[event] ?? [])
      .flatMap((group) => group?.hooks ?? [])
      .flatMap((hook) => (typeof hook?.command === "string" ? [hook.command] : []));
  } catch {
    return [];
  }
}

/** The text of each file that a command names by its full path. */
function scriptsIn(scan: Scan, configDir: string, command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"';|&])+/g) ?? [];
  return words.flatMap((word) => {
    const bare = word
      .replace(/["']/g, "")
      .replace(/^\$(?:HOME|\{HOME\})/, "~")
      .replace(/^\$(?:CLAUDE_CONFIG_DIR|\{CLAUDE_CONFIG_DIR[^}]*\})/, () => configDir);
    const file = expandHome(bare, scan.env.home);
    const stats = isAbsolute(file) ? statOf(file) : undefined;
    return stats?.isFile() && stats.size <= LARGEST_SCRIPT ? (scan.file(file)?.text ?? []) : [];
  });
}
