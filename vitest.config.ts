import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const setupFiles = [
  "e2e/support/isolate.ts",
  ...(process.env.UNDER_WINE ? ["scripts/windows/skip-what-wine-lacks.ts"] : []),
];
const globalSetup = "e2e/support/build-first.ts";

// A failure is printed with the name of its project.
export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    testTimeout: 180_000,
    hookTimeout: 60_000,
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        // Loading the product afresh for each file would take longer than the tests do.
        test: { name: "unit", include: ["{lib,components}/**/*.test.ts"], setupFiles, isolate: false },
      },
      // As the unit tests, with no build, but each takes seconds.
      { extends: true, test: { name: "slow", include: ["e2e/stress/slow/*.test.ts"], setupFiles, isolate: false } },
      {
        extends: true,
        test: { name: "commands", include: ["e2e/{commands,client}/*.test.ts"], setupFiles, globalSetup },
      },
      { extends: true, test: { name: "stress", include: ["e2e/stress/*.test.ts"], setupFiles, globalSetup } },
      {
        extends: true,
        test: {
          name: "next",
          include: ["e2e/commands/{guards,file-routes}.test.ts"],
          setupFiles: [...setupFiles, "e2e/support/on-next.ts"],
          globalSetup,
          env: { ROUTE_HOST: "next" },
          // Next allows one development server in a directory.
          fileParallelism: false,
        },
      },
    ],
  },
});
