import { daysAgo, note } from "./home";

/** A small home with a note of each type, age and reach. */
export function seed(home) {
  const modified = (days) => daysAgo(days).toISOString();
  const rule =
    "Use a real database.\n\n**Why:** mocks hid a broken migration.\n**How to apply:** see [[local-postgres]] and [[nobody]].";
  const shop = home.project("my_shop", {
    "MEMORY.md": "- [No mocks](no-mocks.md) — real database\n- [Launch](launch.md): spring\n- Prices are in cents\n",
    "no-mocks.md": note("no-mocks", { type: "feedback", body: rule, modified: modified(200) }),
    "launch.md": note("launch", {
      body: "| Step | Owner |\n|---|---|\n| Copy to <target>/bin | ops |",
      modified: modified(5),
    }),
    "postgres.md": note("local-postgres", {
      type: "reference",
      body: "A configuração fica no porto 5433. 接続の設定",
      modified: modified(100),
    }),
  });
  home.write(shop.file("stray.md"), "---\nname: stray\ntype: decision\nrelates_to: [a.md]\n---\nAlone.\n", daysAgo(50));
  const facts = Array.from({ length: 214 }, (_, i) => `- fact number ${i + 1}`).join("\n");
  const diary = home.project("diary", {
    "MEMORY.md": `${facts}\n- [Late](late.md) — too far down\n`,
    "late.md": note("late", { modified: modified(1) }),
  });
  home.write(`${home.slugDir(home.path("code/gone"))}/memory/MEMORY.md`, "- builds with make\n");
  return { shop, diary };
}
