import { placeOf } from "@/lib/disk/context";
import { isDirectory, lstatOf } from "@/lib/disk/look";
import { typedDirectory } from "@/lib/disk/stranded/complete-directory";
import { destinationFor, placeToShare, refuseOwnFolder } from "@/lib/disk/stranded/destination";
import { type Reconnection, type ReconnectOptions, reconnect } from "@/lib/disk/stranded/reconnect";
import { endSharing, rememberSharer, share, sharingLinks } from "@/lib/disk/stranded/share";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import type { Dashboard } from "@/lib/server/dashboard";
import { reconnectionView } from "@/lib/server/recovery/reconnection-view";

interface ReconnectInput extends ReconnectOptions {
  folderId: string;
  /** A directory as the user typed it. */
  to: string;
  share?: boolean;
}

export function proposeReconnect(dashboard: Dashboard, input: ReconnectInput) {
  const { workspace, env } = dashboard;
  const dir = typedDirectory(input.to, env.home);
  // A path to share with may exist only in a container.
  const mayBeElsewhere = input.share && !lstatOf(dir);
  if (!isDirectory(dir) && !mayBeElsewhere) throw new UserError("not-found", `${dir} is not a directory.`);
  refuseOwnFolder(workspace.model, dir);
  if (input.share) return proposeShare(dashboard, dir, input);
  const source = getFolder(workspace.model, input.folderId);
  const destination = destinationFor(workspace, source, placeOf(dir));
  let done: Reconnection = { merge: null, oldPath: null };
  const plan = workspace.plan((builder) => {
    done = reconnect(builder, source, destination, input);
    return `${input.copy ? "Copy" : "Move"} the memory of ${source.name} to ${destination.folder.name}`;
  });
  return { plan, confirm: true, result: reconnectionView(source, destination.folder, done) };
}

function proposeShare({ workspace, env }: Dashboard, dir: string, { folderId, choices }: ReconnectInput) {
  const source = getFolder(workspace.model, folderId);
  const destination = destinationFor(workspace, source, placeToShare(dir, env.home));
  const done: Reconnection = { merge: null, oldPath: null };
  const plan = workspace.plan((builder) => {
    done.merge = share(builder, source, destination, choices);
    return `Share the memory of ${source.name} with ${dir}`;
  });
  // Here it is the other path's notes that arrive.
  const result = reconnectionView(destination.folder, source, done);
  return { plan, confirm: true, result, afterApply: () => rememberSharer(workspace, destination) };
}

export function proposeEndSharing({ workspace }: Dashboard, folderId: string) {
  const folder = getFolder(workspace.model, folderId);
  const plan = workspace.plan((builder) => {
    endSharing(builder, folder, sharingLinks(folder));
    return `Stop sharing the memory of ${folder.name}`;
  });
  return { plan, confirm: true };
}
