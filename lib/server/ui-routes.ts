// The routes behind our own pages. They are not part of the interface that stays compatible.

import * as z from "zod";
import { refuseIfReadOnly } from "@/lib/disk/environment";
import { UserError } from "@/lib/memory/errors";
import { type Call, type Intent, parse, type Route } from "./define";
import { features } from "./features";

const calls = new Map<string, Call<unknown, unknown>>(
  features.flatMap((feature) => Object.entries(feature.calls ?? {})),
);
const intents = new Map<string, Intent<unknown, unknown>>(
  features.flatMap((feature) => Object.entries(feature.intents ?? {})),
);

function named<T>(table: Map<string, T>, name = ""): T {
  const found = table.get(name);
  if (!found) throw new UserError("not-found", `This dashboard has no "${name}". Reload the page.`);
  return found;
}

export const uiRoutes: Route[] = [
  {
    method: "POST",
    path: /^\/api\/ui\/call\/(\w+)$/,
    async run({ dashboard, params, json }) {
      const { writes, run } = named(calls, params[0]);
      if (writes) refuseIfReadOnly(dashboard.env);
      const output = await run(await json(), dashboard);
      if (writes) dashboard.events.changed();
      return output ?? null;
    },
  },
  {
    method: "POST",
    path: /^\/api\/ui\/intent\/(\w+)$/,
    async run({ dashboard, params, json }) {
      refuseIfReadOnly(dashboard.env);
      const { input, confirm } = parse(z.object({ input: z.unknown(), confirm: z.boolean().optional() }), await json());
      return dashboard.proposals.submit(await named(intents, params[0])(input, dashboard), confirm);
    },
  },
  {
    method: "POST",
    path: /^\/api\/ui\/apply\/([\w-]+)$/,
    run: ({ dashboard, params }) => dashboard.proposals.apply(params[0] ?? ""),
  },
];
