// The commits behind Tidepool's code. Between them they change, move and remove what its notes cite.
import type { DemoCommit } from "@/lib/cli/demo/git-history";

const SCRIPTS = {
  dev: "tsx watch src/server.ts",
  test: "vitest run",
  "db:up": "docker compose up -d postgres",
  "db:reset": "tsx scripts/seed.ts",
  mail: "docker compose up -d mail",
  "pay:fake": "tsx scripts/fake-payments.ts",
};

const manifest = (scripts: object) => `${JSON.stringify({ name: "tidepool", private: true, scripts }, null, 2)}\n`;

const invoice = (total: string) => `export function invoiceTotal(order: Order): number {\n  return ${total};\n}\n`;

const SHIPPING = `export function ratesFor(order: Order): Rate[] {
  const hasLivestock = order.lines.some((line) => line.isAlive);
  return RATES.filter((rate) => !hasLivestock || rate.isOvernight);
}
`;

export const tidepoolHistory: DemoCommit[] = [
  {
    days: 420,
    subject: "Start the shop's API",
    files: {
      "package.json": manifest(SCRIPTS),
      "src/billing/invoice.ts": invoice("Math.round(sum(order.lines))"),
      "src/shipping.ts": SHIPPING,
    },
  },
  {
    days: 246,
    subject: "Sign the storefront's requests",
    files: {
      "package.json": manifest({ "keys:rotate": "tsx scripts/rotate.ts", ...SCRIPTS }),
      "src/auth/signature.ts": `export function verifySignature(request: Request): boolean {
  return request.signature === hmac(process.env.SHOP_SIGNING_KEY, request.body);
}
`,
    },
  },
  {
    days: 88,
    subject: "Replace request signing with session cookies",
    files: {
      "package.json": manifest(SCRIPTS),
      "src/auth/signature.ts": null,
      "src/auth/session.ts": "export const requireSession = (cookie: string) => sessions.get(cookie) ?? refuse(401);\n",
    },
  },
  {
    days: 75,
    subject: "Search products in Postgres",
    files: { "src/search/query.ts": "export const searchProducts = (words: string) => products.matching(words);\n" },
  },
  {
    days: 52,
    subject: "Give shipping a directory of its own",
    files: { "src/shipping.ts": null, "src/shipping/rates.ts": SHIPPING },
  },
  {
    days: 40,
    subject: "Add tax before rounding an invoice",
    files: { "src/billing/invoice.ts": invoice("Math.round(withTax(sum(order.lines)))") },
  },
  {
    days: 12,
    subject: "Ignore a webhook that comes twice",
    files: {
      "src/webhooks/once.ts": "export const once = (id: string, handle: () => void) => events.add(id) && handle();\n",
    },
  },
  {
    days: 9,
    subject: "Take gift cards off the invoice total",
    files: { "src/billing/invoice.ts": invoice("Math.round(withTax(sum(order.lines))) - order.giftCardCents") },
  },
];
