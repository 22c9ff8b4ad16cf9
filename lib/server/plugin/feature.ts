import * as z from "zod";
import { UserError } from "@/lib/memory/errors";
import type { Dashboard } from "@/lib/server/dashboard";
import { call } from "@/lib/server/define";

// It stays off the start-up path.
const actions = () => import("@/lib/actions/plugin/plugin");

const IN_CONFIG = z.object({ configDir: z.string() });

function known({ model }: Dashboard, configDir: string): string {
  if (model.configDirs.some(({ path }) => path === configDir)) return configDir;
  throw new UserError("not-found", `${configDir} is not one of this dashboard's config directories.`);
}

// The plugin's files are ours and not the user's, so these are calls: there is nothing to preview or undo.
export const calls = {
  plugins: call(z.object({}), async (_, { env, model, about }) => {
    const { pluginStatus } = await actions();
    return model.configDirs.map(({ path }) => ({ configDir: path, ...pluginStatus(env, path, about.version) }));
  }),

  installPlugin: call(
    IN_CONFIG,
    async ({ configDir }, dashboard) => {
      const { install } = await actions();
      return { notices: install(dashboard.env, known(dashboard, configDir), dashboard.about.version) };
    },
    { writes: true },
  ),

  removePlugin: call(
    IN_CONFIG,
    async ({ configDir }, dashboard) => {
      const { remove } = await actions();
      return { notices: remove(dashboard.env, known(dashboard, configDir)) ?? [] };
    },
    { writes: true },
  ),
};
