import { expect, test } from "vitest";
import { note } from "@/e2e/support/home";
import { createHome, openWorkspace } from "@/e2e/support/vitest";
import { proposeArchive } from "@/lib/actions/archive";
import { folderView } from "./views";

test("a folder's count leaves out what is archived, and the archive's own record", async () => {
  const home = createHome();
  home.project("app", { "MEMORY.md": "- [a](a.md)\n- [b](b.md)\n", "a.md": note("a"), "b.md": note("b") });
  const workspace = openWorkspace(home);
  const { plan } = await proposeArchive(workspace, [{ folderId: workspace.model.folders[0].id, path: "a.md" }]);
  await workspace.apply(plan);
  expect(folderView(workspace.model.folders[0])).toMatchObject({ noteCount: 1, archivedCount: 1 });
});
