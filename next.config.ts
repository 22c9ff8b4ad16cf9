import type { NextConfig } from "next";
import { PHASE_DEVELOPMENT_SERVER } from "next/constants";

const always: NextConfig = {
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  // With either of the agent settings on, `next dev` writes an AGENTS.md into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false, turbopackFileSystemCacheForBuild: true },
  // `npm run typecheck` does this once, for the server too.
  typescript: { ignoreBuildErrors: true },
  devIndicators: false,
};

// The package holds the pages as plain files, with no user data in them. Its command runs the route handlers itself,
// so the export leaves `route.ts` out and Next never loads at run time.
const exported: NextConfig = { ...always, output: "export", pageExtensions: ["tsx"] };

export default (phase: string) => (phase === PHASE_DEVELOPMENT_SERVER ? always : exported);
