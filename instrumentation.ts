/** Next calls this when `next dev` starts. The export for the package leaves it out. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === "nodejs") (await import("@/lib/cli/demo/dev-launch")).beginDevLaunch();
}
