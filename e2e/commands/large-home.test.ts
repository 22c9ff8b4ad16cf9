import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome } from "@/e2e/support/vitest";

/** Enough notes for an outline, and enough text in one folder that the other thread checks it. */
function largeHome() {
  const home = createHome();
  const names = Array.from({ length: 1000 }, (_, n) => `n${n}`);
  const words = (name) => Array.from({ length: 70 }, (_, n) => `${name}w${n}`).join(" ");
  const app = home.project("app", {
    ...Object.fromEntries(names.map((name) => [`${name}.md`, note(name, { body: words(name) })])),
    "copy.md": note("copy", { body: words("n1") }),
    "key.md": note("key", { body: "Connect with postgres://admin:Xk29fjq0Zp81@db.internal/shop" }),
    "MEMORY.md": `- [Gone](gone.md) — nothing\n${names.map((name) => `- [${name}](${name}.md) — a hook\n`).join("")}`,
  });
  home.project("small", { "a.md": note("a"), "MEMORY.md": "- [A](a.md) — a hook\n" });
  return { home, app };
}

test("a server that is still reading answers as the commands do, and findings from its thread can be fixed", async () => {
  const { home, app } = largeHome();
  const listed = home.json("list");
  const checked = home.json("check");
  const server = await home.serve();
  const [folders, findings] = await Promise.all([server.folders(), server.request("GET", "/api/findings")]);
  const counts = (list) => list.map(({ path, notes }) => [path, notes.length]);
  expect(counts(folders)).toEqual(counts(listed.folders));
  expect(findings.body.findings).toEqual(checked.findings);
  expect((await server.request("GET", "/api/ui/outline")).body).toBeNull();

  const fix = async (wanted) => {
    const { groups } = await server.call("findings", { scope: {} });
    const { id, fixes } = groups.flatMap((group) => group.findings).find(({ rule }) => rule === wanted);
    await server.perform("fixFinding", { id, label: fixes[0].label });
  };
  await fix("dead-link");
  expect(home.read(app.file("MEMORY.md"))).not.toContain("gone.md");
  await fix("secret");
  expect(home.read(app.file("key.md"))).not.toContain("Xk29fjq0Zp81");
}, 120_000);
