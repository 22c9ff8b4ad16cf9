import { expect, test } from "vitest";
import { citedIn } from "./citations";

test.each([
  ["See `src/a.ts:12-14`, (lib/b.py) and **docs/c.md**.", ["path src/a.ts", "path lib/b.py", "path docs/c.md"]],
  [
    "In `app/(shop)/[id].tsx`, `src/jobs/` or `cart.ts`.",
    ["path app/(shop)/[id].tsx", "path src/jobs/", "path cart.ts"],
  ],
  ["Call `cart.addLine(item)`, `once()` or `<PriceTag />`.", ["name addLine", "name once", "name PriceTag"]],
  ["Read [the cart](src/cart.ts#L4), and [more](plans/a.md).", ["path src/cart.ts"]],
  ["Set `SHOP_KEY=1` and `max_items`.", ["name SHOP_KEY", "name max_items"]],
  ["Run npm run db:seed, or `pnpm lint`.\n```\nyarn build\n```", ["script db:seed", "script lint", "script build"]],
  ["Use pnpm for all, `pnpm install`, `true`, cartTotal and/or TCP/IP.", []],
  ["Like `src/*.ts`, src/**/a/b.ts, `a.md/b.md`, `../x/y.ts` or https://example.com/a/b.ts", []],
  ["```\nsrc/a.ts `cartTotal`\n```", []],
])("%s", (text, expected) => {
  const cited = citedIn(text);
  expect(cited.map(({ kind, start, end }) => `${kind} ${text.slice(start, end)}`)).toEqual(expected);
});

test("lines count from the top of the file", () => {
  expect(citedIn("`a/b.ts`\n\n`c/d.ts` `e/f.ts`").map(({ line }) => line)).toEqual([1, 3, 3]);
});
