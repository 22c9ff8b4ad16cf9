import { instructionHref, noteHref, type Params } from "@/components/data/address";
import { call } from "@/components/data/api";
import { refresh } from "@/components/data/live";
import { perform } from "@/components/data/perform";
import { toastError } from "@/components/ui/toast";
import type { ChangeRow } from "@/lib/server/activity/views";

export const AUTHORS = { dashboard: "You, in the dashboard", claude: "Claude", outside: "Outside the dashboard" };

/** Shows the outcome of a call that changes our own state. True if it worked. */
export const settle = (work: Promise<unknown>): Promise<boolean> =>
  work
    .then(() => refresh())
    .then(
      () => true,
      (error) => {
        toastError(error);
        return false;
      },
    );

export const acceptChanges = (ids: string[]) => settle(call("acceptChanges", { ids }));

export const revertLabel = ({ by, undoneBy, isUndo, summary }: ChangeRow) =>
  undoneBy || (isUndo && summary.startsWith("Undo: ")) ? "Redo" : by === "dashboard" ? "Undo" : "Revert";

export const canRevert = (row: ChangeRow) => !row.isIncomplete && !(row.isUndo && row.undoneBy);

export const revert = ({ id, undoneBy }: ChangeRow) => perform("undo", { changeId: undoneBy ?? id });

/** Null when the file is no longer there. */
export const hrefOf = ({ folderId, path, instruction }: ChangeRow["place"], params: Params = {}) =>
  folderId && path ? noteHref(folderId, path, params) : instruction && instructionHref(instruction, params);
