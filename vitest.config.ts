import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["lib/**/*.test.ts", "components/**/*.test.ts", "e2e/**/*.test.ts"],
    setupFiles: [
      "e2e/support/isolate.ts",
      ...(process.env.UNDER_WINE ? ["scripts/windows/skip-what-wine-lacks.ts"] : []),
    ],
    testTimeout: 60_000,
  },
});
