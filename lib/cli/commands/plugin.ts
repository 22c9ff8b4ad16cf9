import { install, type PluginStatus, pluginStatus, remove } from "@/lib/actions/plugin/plugin";
import type { Invocation } from "@/lib/cli/invocation";
import { print, printJson, tell } from "@/lib/cli/print/terminal";
import { pluginDirIn } from "@/lib/disk/plugin/installed";
import { UserError } from "@/lib/memory/errors";

const ADVICE: Partial<Record<PluginStatus["status"], string>> = {
  absent: 'Install it with "memory-dashboard plugin install".',
  outdated: 'Update it with "npx memory-dashboard@latest plugin install".',
};

export function run({ env, flags, args: [action], version }: Invocation): void {
  if (action !== "install" && action !== "remove" && action !== "status") {
    throw new UserError("bad-request", `"plugin" takes install, remove or status, not "${action}".`);
  }
  const plugins = env.configDirs.map((configDir) => {
    const dir = pluginDirIn(configDir);
    let notices: string[] | null = [];
    if (action === "install") notices = install(env, configDir, version);
    if (action === "remove") notices = remove(env, configDir);
    const status = pluginStatus(env, configDir, version);
    const lines = {
      install: `Installed the plugin in ${dir}. It works from the next conversation on.`,
      remove: notices ? `Removed the plugin from ${dir}.` : `No plugin of ours is in ${dir}.`,
      status: `${dir}\n${status.message} ${ADVICE[status.status] ?? ""}`.trimEnd(),
    };
    if (!flags.json) print(lines[action]);
    for (const notice of notices ?? []) tell(notice, "yellow");
    if (status.disabledBy) tell(`${status.disabledBy} turns the plugin off.`, "yellow");
    return status;
  });
  if (flags.json) printJson({ plugins });
}
