// The demo's transcripts: what Claude opened, wrote and changed over the last weeks.
import { join } from "node:path";
import { type DemoNote, daysAgo, textOf } from "./notes";
import { relaySafety } from "./projects/kiln-log";
import { localServices, lostNote, moneyInCents, realDatabase, webhookRetries } from "./projects/tidepool";
import { offlineFirst } from "./projects/trailhead";
import { Transcript } from "./transcript";

/** A working directory and its directory under `<config>/projects`. */
export interface DemoPlace {
  dir: string;
  slugDir: string;
}

type Places = Record<"tidepool" | "kilnLog" | "trailhead", DemoPlace>;

const fileOf = ({ slugDir }: DemoPlace, { name }: DemoNote) => join(slugDir, "memory", `${name}.md`);

/** A conversation starts a little before the note that it writes is dated. */
export const conversation = ({ dir }: DemoPlace, days: number, request: string) =>
  new Transcript({ cwd: dir, at: Number(daysAgo(days)) - 5000 }).says(request);

export function writeConversations({ tidepool, kilnLog, trailhead }: Places): void {
  const opens = (place: DemoPlace, days: number, request: string, ...notes: DemoNote[]) => {
    const transcript = conversation(place, days, request);
    for (const note of notes) transcript.read(fileOf(place, note), textOf(note));
    transcript.answers("Done, and the tests pass.").save(place.slugDir);
  };
  const saves = (place: DemoPlace, note: DemoNote, request: string) =>
    conversation(place, note.days, request)
      .write(fileOf(place, note), textOf(note))
      .answers("I saved that to memory.")
      .save(place.slugDir);

  opens(tidepool, 27, "Add a test for expired coupons.", realDatabase, localServices);
  opens(tidepool, 22, "Why is this invoice off by a cent?", moneyInCents);
  opens(tidepool, 16, "Cover the refund endpoint with tests.", realDatabase, moneyInCents);
  opens(tidepool, 8, "The stock test fails on my machine.", realDatabase, localServices);
  opens(tidepool, 1, "Handle the dispute webhook.", webhookRetries, realDatabase);
  opens(kilnLog, 13, "Try the new cooling schedule.", relaySafety);
  opens(kilnLog, 10, "Test the door sensor.", relaySafety);
  opens(kilnLog, 7, "Add a soak segment to the simulator.", relaySafety);
  opens(trailhead, 18, "Add a screen for saved routes.", offlineFirst);
  opens(trailhead, 4, "Show the weather on the summit card.", offlineFirst);

  saves(kilnLog, relaySafety, "You just turned the real kiln on! Never do that again. Use the simulator.");
  saves(tidepool, lostNote, "Remember that we never migrate the schema on a Friday.");

  const draft = { ...webhookRetries, days: 11, body: webhookRetries.body.replace("72 hours", "24 hours") };
  saves(tidepool, draft, "A customer got two parcels because the webhook came twice. Keep that in mind.");
  const file = fileOf(tidepool, draft);
  const before = textOf(draft);
  const after = textOf(webhookRetries);
  const changedPart = (text: string) => text.slice(text.indexOf("  modified:"), text.indexOf(" Each handler"));
  conversation(tidepool, webhookRetries.days, "The provider says that retries go on for three days, not one.")
    .fails("Read", join(tidepool.slugDir, "memory", "webhooks.md"))
    .read(file, before)
    .edit(file, before, changedPart(before), changedPart(after))
    .answers("I corrected the note.")
    .save(tidepool.slugDir);
}
