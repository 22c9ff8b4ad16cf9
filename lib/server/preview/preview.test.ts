import { expect, test } from "vitest";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { previewOf } from "./preview";

test("a file that changed after planning is a conflict, not a false diff", async () => {
  const home = createHome();
  const file = home.project("shop", { "a.md": "One\n" }).file("a.md");
  const workspace = openWorkspace(home);
  const plan = workspace.plan((builder) => {
    builder.save(file, "Two\n");
    return "Edit";
  });
  expect((await previewOf(workspace.model, plan)).files).toHaveLength(1);
  home.write(file, "One\nLate\n");
  await expect(previewOf(workspace.model, plan)).rejects.toThrow("a.md");
});
