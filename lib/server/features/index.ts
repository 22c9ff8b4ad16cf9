// The one list of features. Each may export `calls`, `intents`, `routes`, and `start` for background work.
import type { Dashboard } from "@/lib/server/dashboard";
import type { Route } from "@/lib/server/define";
import * as activity from "./activity";
import * as backup from "./backup";
import * as browse from "./browse";
import * as checks from "./checks";
import * as editor from "./editor";
import * as files from "./files";
import * as fit from "./fit";
import * as mounts from "./mounts";
import * as recovery from "./recovery";
import * as review from "./review";
import * as transcripts from "./transcripts";
import * as watch from "./watch";

const FEATURES = [
  browse,
  files,
  editor,
  checks,
  fit,
  review,
  recovery,
  backup,
  watch,
  mounts,
  activity,
  transcripts,
] as const;

interface Feature {
  calls?: object;
  intents?: object;
  routes?: Route[];
  start?(dashboard: Dashboard): unknown;
}
type Merged<List, Part extends string> = List extends readonly [infer First, ...infer Rest]
  ? (First extends Record<Part, infer Own> ? Own : unknown) & Merged<Rest, Part>
  : unknown;

export const features: readonly Feature[] = FEATURES;
export type Calls = Merged<typeof FEATURES, "calls">;
export type Intents = Merged<typeof FEATURES, "intents">;
