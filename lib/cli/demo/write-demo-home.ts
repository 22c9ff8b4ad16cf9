import type { Environment } from "@/lib/disk/environment";

export async function writeDemoHome(_env: Environment): Promise<void> {}
