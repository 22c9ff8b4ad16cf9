import { placeOf } from "@/lib/disk/context";
import { isDirectory } from "@/lib/disk/look";
import { typedDirectory } from "@/lib/disk/stranded/complete-directory";
import { destinationFor } from "@/lib/disk/stranded/destination";
import { type Reconnection, type ReconnectOptions, reconnect } from "@/lib/disk/stranded/reconnect";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import type { Dashboard } from "@/lib/server/dashboard";
import { reconnectionView } from "@/lib/server/recovery/reconnection-view";

/** `to` is a directory as the user typed it. */
export function proposeReconnect(
  { workspace, env }: Dashboard,
  input: ReconnectOptions & { folderId: string; to: string },
) {
  const dir = typedDirectory(input.to, env.home);
  if (!isDirectory(dir)) throw new UserError("not-found", `${dir} is not a directory.`);
  const source = getFolder(workspace.model, input.folderId);
  const destination = destinationFor(workspace, source, placeOf(dir));
  let done: Reconnection = { merge: null, oldPath: null };
  const plan = workspace.plan((builder) => {
    done = reconnect(builder, source, destination, input);
    return `${input.copy ? "Copy" : "Move"} the memory of ${source.name} to ${destination.folder.name}`;
  });
  return { plan, confirm: true, result: reconnectionView(source, destination.folder, done) };
}
