import { test as base, expect } from "@playwright/test";
import { Home } from "./home";

export { expect };

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  home: async ({}, use) => {
    const home = new Home();
    await use(home);
    await home.close();
  },
  /** Starts the built server on `home`, opens a page of it, and fails the test on any page error or foreign request. */
  open: async ({ home, page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(?:http:\/\/127\.0\.0\.1:|data:|blob:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(async (path = "/", ...flags) => {
      const server = await home.serve(...flags);
      await page.goto(`${server.origin}${path}${path.includes("?") ? "&" : "?"}token=${server.token}`);
      return server;
    });
    expect(faults).toEqual([]);
  },
});
