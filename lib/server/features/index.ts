// The one list of features. Each may export `calls`, `intents`, and `start` for background work.
import { UserError } from "@/lib/memory/errors";
import type { Dashboard } from "@/lib/server/dashboard";
import type { Call, Intent } from "@/lib/server/define";
import * as activity from "@/lib/server/features/activity";
import * as backup from "@/lib/server/features/backup";
import * as browse from "@/lib/server/features/browse";
import * as checks from "@/lib/server/features/checks";
import * as editor from "@/lib/server/features/editor";
import * as mounts from "@/lib/server/features/mounts";
import * as recovery from "@/lib/server/features/recovery";
import * as review from "@/lib/server/features/review";
import * as transcripts from "@/lib/server/features/transcripts";
import * as watch from "@/lib/server/features/watch";
import * as why from "@/lib/server/features/why";

const FEATURES = [browse, editor, checks, review, recovery, backup, watch, mounts, activity, transcripts, why] as const;

interface Feature {
  calls?: object;
  intents?: object;
  start?(dashboard: Dashboard): unknown;
}
type Merged<List, Part extends string> = List extends readonly [infer First, ...infer Rest]
  ? (First extends Record<Part, infer Own> ? Own : unknown) & Merged<Rest, Part>
  : unknown;

export type Calls = Merged<typeof FEATURES, "calls">;
export type Intents = Merged<typeof FEATURES, "intents">;

/** Joins what several features offer, and gives a way to look one up by name. */
export function register<Offer>(offers: (object | undefined)[]): (name: string) => Offer {
  const byName = new Map<string, Offer>();
  for (const [name, offer] of offers.flatMap((own) => Object.entries(own ?? {}))) {
    if (byName.has(name)) throw new Error(`Two features register "${name}".`);
    byName.set(name, offer);
  }
  return (name) => {
    const offer = byName.get(name);
    if (!offer) throw new UserError("not-found", `This dashboard has no "${name}". Reload the page.`);
    return offer;
  };
}

const features: readonly Feature[] = FEATURES;
export const callNamed = register<Call<unknown, unknown>>(features.map(({ calls }) => calls));
export const intentNamed = register<Intent<unknown, unknown>>(features.map(({ intents }) => intents));
export const backgroundWork = features.flatMap(({ start }) => start ?? []);
