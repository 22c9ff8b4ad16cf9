import type { NextConfig } from "next";

// Pages hold no user data, so they are exported as plain files and our own server sends them.
// Next never loads at run time, which keeps the launch quick and the package small.
const config: NextConfig = {
  output: "export",
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  experimental: { turbopackFileSystemCacheForBuild: true },
  // `npm run typecheck` does this once, for the server too.
  typescript: { ignoreBuildErrors: true },
  devIndicators: false,
};

export default config;
