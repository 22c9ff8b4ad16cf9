import type { Dashboard } from "@/lib/server/dashboard";
import type { Route } from "@/lib/server/define";

export const calls = {};
export const intents = {};
export const routes: Route[] = [];
export function start(_dashboard: Dashboard): void {}
