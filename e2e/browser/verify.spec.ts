import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { note } from "../support/home";
import { expect, test } from "../support/playwright";
import { commit } from "../support/repository";

const portIs = (port) => note("port", { body: `The port is ${port}.` });

test("Claude is asked and cancelled, then asked again; one verdict is edited and the other kept", async ({
  home,
  page,
  open,
}) => {
  const index = "- [Port](port.md) — where it listens\n- [Tabs](tabs.md) — how to indent\n";
  const app = home.project("app", { "MEMORY.md": index, "port.md": portIs(80), "tabs.md": note("tabs") });
  const head = commit(home, app.dir, 1, "Start", { "server.js": "const port = 8080;\n" });
  // A stand-in that answers once there is an answer to give. e2e/client runs the real client.
  const reply = home.path("reply.json");
  chmodSync(home.write("bin/claude", `#!/bin/sh\ncat ${reply} || exec sleep 60\n`), 0o755);
  home.env.PATH = home.path("bin") + delimiter + home.env.PATH;

  await open("/");
  await page.getByRole("navigation").getByRole("link", { name: /^app/ }).click();
  const dialog = page.getByRole("dialog");
  const ask = async () => {
    await page.getByRole("button", { name: "Ask Claude" }).click();
    await expect(dialog).toContainText("uses your plan");
    await dialog.getByRole("button", { name: "Ask about 2 notes" }).click();
  };
  await ask();
  await expect(dialog).toContainText("0 of 2 notes checked");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(dialog).toContainText("Cancelled.");
  await page.keyboard.press("Escape");

  const evidence = [{ file: "server.js", line: 1, quote: "port = 8080" }];
  const notes = [
    { file: app.file("port.md"), verdict: "outdated", reason: "It moved.", evidence, text: portIs(8080) },
    { file: app.file("tabs.md"), verdict: "holds", reason: "As it says.", evidence },
  ];
  home.write(reply, JSON.stringify({ type: "result", total_cost_usd: 0.12, structured_output: { notes } }));
  await ask();
  await expect(dialog).toContainText("2 of 2 notes checked, for $0.12");
  await dialog.getByRole("button", { name: "Review 1 verdict" }).click();
  const decision = page.getByRole("region", { name: /“port” is outdated/ });
  await expect(decision).toContainText("const port = 8080;");
  await expect(decision).toContainText("+The port is 8080.");
  expect(home.read(app.file("port.md"))).toBe(portIs(80));
  for (const key of ["r", "u"]) {
    await page.keyboard.press(key);
    await expect(decision).toBeVisible({ visible: key === "u" });
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  }
  await page.keyboard.press("e");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("Ask ");
  await page.reload();
  await expect(decision).toBeVisible();
  await page.keyboard.press("e");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("first.");
  await page.keyboard.press("Control+s");
  await expect(page.getByRole("list", { name: "What you did" })).toContainText("Update port.md");
  expect(home.read(app.file("port.md"))).toContain("The port is 8080.\nAsk first.");

  await page.getByRole("navigation").getByRole("link", { name: /^app/ }).click();
  await page.getByRole("link", { name: /^tabs/i }).first().click();
  const verdict = page.getByRole("region", { name: "Claude's verdict" });
  await expect(verdict).toContainText(new RegExp(`Holds Claude checked it on .* at commit ${head.slice(0, 7)}`));
  await verdict.getByRole("button", { name: "Keep the one that holds" }).click();
  await expect(page.getByText("Done: Keep 1 note that holds")).toBeVisible();
});
