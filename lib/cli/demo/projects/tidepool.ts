// A well-kept shop back end with a few things to fix, and the project where most conversations ran.
import {
  type DemoFolder,
  dayOf,
  entriesOf,
  feedback,
  flat,
  indexed,
  project,
  reference,
  rule,
  user,
} from "@/lib/cli/demo/notes";

/** Joined here, so that the source holds nothing that looks like a token. It opens nothing. */
const MADE_UP_TOKEN = ["gh", "p_", "MadeUp4TheDemo", "0pensNothing", "7Qz2Lk9Vw3"].join("");

export const realDatabase = feedback(
  "real-database-in-tests",
  212,
  "Integration tests run against a real Postgres, never a mock",
  rule(
    "Run integration tests against a real Postgres. Do not mock the query layer.",
    "a mocked suite stayed green while the migration that split `orders` was broken, and staging was down for an afternoon.",
    "any test that touches a table. Start the database as in [[local-services]].",
  ),
);

export const moneyInCents = feedback(
  "money-in-cents",
  96,
  "Prices are integer cents, and only the invoice rounds",
  rule(
    "Keep every amount as integer cents. Round once, on the invoice total.",
    "rounding each line made 1 in 40 invoices differ from the card charge by a cent.",
    "in `src/billing/invoice.ts` and anything that calls it. Refunds follow [[refund-rules]].",
  ),
);

export const webhookRetries = project(
  "webhook-retries",
  3,
  "Payment webhooks are retried for 72 hours, so handlers are idempotent",
  rule(
    "The payment provider retries a webhook for 72 hours. Each handler stores the event id first and ignores a repeat.",
    "one slow response sent the same parcel to a customer twice.",
    "new handlers go through `once()` in `src/webhooks/once.ts`. Amounts follow [[money-in-cents]].",
  ),
);

export const localServices = reference(
  "local-services",
  58,
  "Ports and start commands for everything that runs locally",
  `| Service | Port | Start with |
|---|---|---|
| API | 3100 | \`pnpm dev\` |
| Postgres 16 | 5440 | \`pnpm db:up\` |
| Mail catcher | 8025 | \`pnpm mail\` |
| Fake payments | 4242 | \`pnpm pay:fake\` |

\`pnpm db:reset\` loads 200 sample products. See also [the release checklist](release-checklist.md).`,
);

/** Claude wrote it in a conversation, and it is no longer on disk. */
export const lostNote = feedback(
  "no-friday-migrations",
  19,
  "Schema migrations ship Monday to Thursday only",
  rule(
    "Do not schedule a schema migration for a Friday.",
    "weekend orders are triple the weekday's, and nobody is on call for the database.",
    "when planning a release that has a migration.",
  ),
);

const rules = [
  realDatabase,
  moneyInCents,
  feedback(
    "ask-before-pushing",
    140,
    "Never push to the remote branch without asking first",
    rule(
      "Never push commits to the remote branch without asking first.",
      "a push to main deploys, and one went out in the middle of a sale.",
      "commit freely, then stop and say what is ready.",
    ),
  ),
  feedback(
    "small-pull-requests",
    33,
    "One concern per pull request, and refactors go separately",
    rule(
      "Keep a pull request to one concern. Send a refactor as its own pull request, before the feature that needs it.",
      "reviews of mixed changes took days and missed real bugs.",
      "when a diff passes about 300 lines, propose a split.",
    ),
  ),
  flat(
    feedback(
      "keep-pull-requests-small",
      405,
      "One concern per pull request, with refactors sent separately",
      rule(
        "Keep a pull request to one concern. Send any refactor as its own pull request, before the feature.",
        "reviews of mixed changes took days and missed bugs.",
        "when a diff passes 300 lines, propose a split.",
      ),
    ),
  ),
];

const work = [
  webhookRetries,
  project(
    "search-rewrite",
    74,
    "Product search is moving to Postgres full-text search",
    rule(
      `In progress: product search is moving off the hosted service. The deadline is ${dayOf(41)}, when the contract ends.`,
      "the hosted plan costs more than the database does.",
      "add no new calls to the old client; build on `src/search/query.ts`.",
    ),
  ),
  project(
    "refund-rules",
    21,
    "A partial refund returns tax in proportion, and shipping only with the last item",
    rule(
      "A partial refund returns tax in proportion. Shipping comes back only with the last item of an order.",
      "the accountant reconciles refunds per order, not per line.",
      "compute from the stored invoice, never from today's prices. See [[money-in-cents]].",
    ),
  ),
];

/** The code that these cite has since gone or moved; see tidepool-history.ts. */
const overtaken = [
  project(
    "signed-requests",
    244,
    "The storefront signs each API request with a shared key",
    rule(
      "Every call from the storefront is signed. Check it with `verifySignature()` from `src/auth/signature.ts`.",
      "a scraper was placing orders straight against the API.",
      "a new route calls `verifySignature()` first, and answers 401 if that fails.",
    ),
  ),
  reference(
    "rotating-keys",
    230,
    "How to change the storefront's key without downtime",
    "Run `pnpm keys:rotate`, deploy the API, then deploy the storefront. The new value goes in `SHOP_SIGNING_KEY`.",
  ),
  project(
    "live-animal-shipping",
    150,
    "Live fish and corals ship overnight, Monday to Wednesday",
    rule(
      "An order with livestock ships overnight, and only from Monday to Wednesday.",
      "a parcel of corals sat in a depot over a weekend.",
      "`ratesFor()` in `src/shipping.ts` decides; do not repeat the rule in the basket.",
    ),
  ),
];

const background = [
  flat(
    user(
      "background",
      690,
      "Ten years of back-end work, new to React",
      "Has written Go and SQL for ten years and is new to React. Explain front-end ideas by comparison with server code, and skip the basics of databases.",
    ),
  ),
  localServices,
  reference(
    "release-checklist",
    47,
    "The four steps of a release",
    "1. Run the migrations on staging.\n2. Place one test order with the fake card.\n3. Tag `vYYYY.MM.DD`.\n4. Watch the checkout error rate for ten minutes.\n\nPorts for a dry run are in [[local-services]].",
  ),
  reference(
    "staging-deploys",
    66,
    "How the staging deploy is triggered by hand",
    `Run the \`deploy-staging\` workflow from the command line. It needs this token:\n\n    GITHUB_TOKEN=${MADE_UP_TOKEN}\n\nA deploy takes about four minutes.`,
  ),
];

const unindexed = feedback(
  "utc-everywhere",
  12,
  "Store times in UTC and convert only for display",
  rule(
    "Store and compare times in UTC. Convert to the shop's zone only in templates.",
    "a discount ended an hour early on the night the clocks changed.",
    "columns are `timestamptz`; tests fix the clock.",
  ),
);

export const tidepool: DemoFolder = {
  notes: [...rules, ...work, ...overtaken, ...background, unindexed],
  index: `# Tidepool

## How we work
${entriesOf(rules)}
## Current work
${entriesOf(work)}- [Coupon stacking](coupon-stacking.md) — which discounts may be combined

## Background
${entriesOf([...background, ...overtaken])}`,
};

export const tidepoolFiles = {
  "CLAUDE.md":
    "# Tidepool\n\nThe API of a made-up aquarium supply shop: TypeScript, Fastify and Postgres.\n\n- `pnpm test` runs everything.\n- Routes stay thin; logic lives beside its tests.\n\n@docs/conventions.md\n",
  "CLAUDE.local.md": "My database listens on 5440, because 5432 is taken.\n",
  "docs/conventions.md":
    "# Conventions\n\n- Tables are plural and in snake_case.\n- Errors carry a stable `code`.\n- Every list endpoint is paginated by cursor.\n",
  ".claude/rules/logging.md": "Log one structured line per request. Never log an address or a card number.\n",
  ".claude/rules/migrations.md":
    '---\npaths:\n  - "migrations/**"\n---\n\nA migration must be safe to run while the old code still serves traffic.\n',
  ".claude/agents/code-reviewer.md":
    "---\nname: code-reviewer\ndescription: Reviews a diff before it is merged\nmemory: project\n---\n\nReview the diff for bugs first and style last.\n",
};

export const codeReviewer = indexed(
  feedback(
    "queries-in-loops",
    27,
    "Flag any query inside a loop over order lines",
    rule(
      "Flag a database query that runs once per order line.",
      "wholesale orders have 400 lines, and the basket page took nine seconds.",
      "suggest one query with `= ANY($1)` instead.",
    ),
  ),
  feedback(
    "skip-formatting-remarks",
    118,
    "Leave formatting to the formatter",
    rule(
      "Make no remarks about formatting or import order.",
      "the formatter fixes both on commit, and the remarks buried the real ones.",
      "in every review.",
    ),
  ),
);

/** What an older client saved under a worktree's own path. */
export const tidepoolWorktree = indexed(
  flat(
    project(
      "guest-checkout",
      318,
      "Guests check out with an email address only",
      rule(
        "A guest order is keyed on the email address, and joins the account if that address signs up.",
        "a third of baskets were abandoned at the sign-up form.",
        "never assume that an order has a `user_id`.",
      ),
    ),
  ),
  flat(
    reference(
      "test-cards",
      322,
      "What each fake card does at checkout",
      "The fake payment server reads the last two digits: `00` pays, `02` is declined, `3D` asks for a second factor.",
    ),
  ),
);
