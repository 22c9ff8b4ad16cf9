import type { Invocation } from "@/lib/cli/invocation";

export async function run(_invocation: Invocation): Promise<void> {}
