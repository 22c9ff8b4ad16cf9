import { environmentFrom } from "@/lib/disk/environment";
import { Dashboard } from "@/lib/server/dashboard";
import type { Call, Intent } from "@/lib/server/define";
import { calls, intents } from "@/lib/server/review/feature";
import type { Home } from "./home";

type Calls = typeof calls;
type Intents = typeof intents;

/** The review's calls and intents on a home, in this process. Opening it again is a restart. */
export function openReview(home: Home) {
  const dashboard = new Dashboard(environmentFrom({}, home.env, home.dir), { version: "test", demo: false });
  const call = async <Name extends keyof Calls>(name: Name, input: Parameters<Calls[Name]["run"]>[0]) =>
    (await (calls[name] as Call<unknown, unknown>).run(input, dashboard)) as Awaited<ReturnType<Calls[Name]["run"]>>;
  const perform = async <Name extends keyof Intents>(name: Name, input: Parameters<Intents[Name]>[0]) => {
    const proposal = await (intents[name] as Intent<unknown, undefined>)(input, dashboard);
    await dashboard.previews.submit(proposal, false);
    return proposal.plan;
  };
  const cards = async () => (await call("review", {}))?.cards ?? [];
  const card = async (title: string) => {
    const found = (await cards()).find((one) => one.title === title);
    if (!found) throw new Error(`No card is called ${title}.`);
    return found;
  };
  return {
    ...{ call, perform, card, state: dashboard.workspace.state },
    /** Starts a review of every project and gives its cards' titles. */
    async start(size: "batch" | "due" | "early" = "due") {
      await call("startReview", { scope: null, size });
      return (await cards()).map(({ title }) => title);
    },
    answer: async (action: "keep" | "delete" | "later", title: string) =>
      perform("reviewCard", { action, card: await card(title) }),
  };
}
