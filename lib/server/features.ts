// The one list of features. Each may export `calls`, `intents`, and `start` for background work.

import { UserError } from "@/lib/memory/errors";
import * as activity from "@/lib/server/activity/feature";
import * as archive from "@/lib/server/archive/feature";
import * as audit from "@/lib/server/audit/feature";
import * as backup from "@/lib/server/backup/feature";
import * as browse from "@/lib/server/browse/feature";
import * as editor from "@/lib/server/editor/feature";
import * as evidence from "@/lib/server/evidence/feature";
import * as lost from "@/lib/server/lost/feature";
import * as notes from "@/lib/server/notes/feature";
import * as plugin from "@/lib/server/plugin/feature";
import * as project from "@/lib/server/project/feature";
import * as review from "@/lib/server/review/feature";
import * as transcripts from "@/lib/server/transcripts/feature";
import * as verify from "@/lib/server/verify/feature";
import * as why from "@/lib/server/why/feature";
import type { Dashboard } from "./dashboard";
import type { Call, Intent } from "./define";
import * as watch from "./watch/feature";

const FEATURES = [
  browse,
  notes,
  project,
  editor,
  archive,
  audit,
  review,
  lost,
  backup,
  watch,
  activity,
  transcripts,
  why,
  evidence,
  verify,
  plugin,
] as const;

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
