import { planInTurns } from "@/lib/actions/plan-in-turns";
import { workDirOf } from "@/lib/disk/client/context";
import { isDirectory, lstatOf } from "@/lib/disk/files/look";
import { typedDirectory } from "@/lib/disk/lost/complete-directory";
import type { Workspace } from "@/lib/disk/workspace";
import { UserError } from "@/lib/memory/errors";
import { getFolder } from "@/lib/memory/lookup";
import { newHomeFor, placeToShare, refuseOwnFolder } from "./new-home";
import { outcomeOf } from "./outcome";
import { type Reconnection, type ReconnectOptions, reconnectInSteps } from "./reconnect";
import { endSharing, linksToEnd, rememberSharer, share } from "./share";

interface ReconnectInput extends ReconnectOptions {
  folderId: string;
  /** A directory as the user typed it. */
  to: string;
  share?: boolean;
}

export async function proposeReconnect(workspace: Workspace, input: ReconnectInput) {
  const { env } = workspace;
  const dir = typedDirectory(input.to, env.home);
  // A path to share with may exist only in a container.
  const mayBeElsewhere = input.share && !lstatOf(dir);
  if (!isDirectory(dir) && !mayBeElsewhere) throw new UserError("not-found", `${dir} is not a directory.`);
  refuseOwnFolder(workspace.model, dir);
  if (input.share) return proposeShare(workspace, dir, input);
  const source = getFolder(workspace.model, input.folderId);
  const destination = newHomeFor(workspace, source, workDirOf(dir));
  let done: Reconnection = { merge: null, oldPath: null };
  const plan = await planInTurns(workspace, function* (builder) {
    done = yield* reconnectInSteps(builder, source, destination, input);
    return `${input.copy ? "Copy" : "Move"} the memory of ${source.name} to ${destination.folder.name}`;
  });
  return { plan, confirm: true, result: await outcomeOf(source, destination.folder, done) };
}

async function proposeShare(workspace: Workspace, dir: string, { folderId, choices }: ReconnectInput) {
  const { env } = workspace;
  const source = getFolder(workspace.model, folderId);
  const destination = newHomeFor(workspace, source, placeToShare(dir, env.home));
  const done: Reconnection = { merge: null, oldPath: null };
  const plan = workspace.plan((builder) => {
    done.merge = share(builder, source, destination, choices);
    return `Share the memory of ${source.name} with ${dir}`;
  });
  // Here it is the other path's notes that arrive.
  const result = await outcomeOf(destination.folder, source, done);
  return { plan, confirm: true, result, afterApply: () => rememberSharer(workspace, destination) };
}

export function proposeEndSharing(workspace: Workspace, folderId: string) {
  const folder = getFolder(workspace.model, folderId);
  const plan = workspace.plan((builder) => {
    endSharing(builder, folder, linksToEnd(workspace.model, folder));
    return `Stop sharing the memory of ${folder.name}`;
  });
  return { plan, confirm: true };
}
