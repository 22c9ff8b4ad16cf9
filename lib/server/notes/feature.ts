import * as z from "zod";
import { call } from "@/lib/server/define";
import { excerptsOf, matchingRows } from "./matches";
import { ruleTextsOf } from "./rule-texts";

const query = z.string().max(1000);
const NOTE = z.object({ folderId: z.string(), path: z.string() });
const ROW = NOTE.extend({ key: z.string(), line: z.number().optional() });

export const calls = {
  matches: call(z.object({ query }), (input, { model }) => matchingRows(model, input.query)),
  excerpts: call(z.object({ query, rows: z.array(ROW).max(500) }), (input, { model }) =>
    excerptsOf(model, input.query, input.rows),
  ),
  ruleTexts: call(z.object({ notes: z.array(NOTE) }), ({ notes }, { model }) => ruleTextsOf(model, notes)),
  // The rules stay off the start-up path.
  doubts: call(z.object({}), async (_, { workspace }) => (await import("./doubts")).doubtsByRow(workspace)),
};
