import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf, weigh } from "./match";
import { termsOfQuestion } from "./question";

const strength = (question: string, text: string) => weigh(text, termsOfQuestion(question))?.strength ?? null;

test.each([
  ["Why didn't Claude know that we never mock the database?", "Mocking databases is forbidden."],
  ["we are on PostgreSQL", "The store is Postgres 16."],
  ["I told you to use pnpm", "Packages: `pnpm` only."],
  ["running migrations", "Run the migration first."],
  ["library dependencies", "Libraries: pin each dependency."],
  ["it's written in C++", "The engine is C++."],
  ["nao usar travessao nos textos", "Nunca use travessão em um TEXTO."],
  ["测试不要模拟数据库", "集成测试使用真实数据库，不要模拟。"],
  ["データベースをモックしないでください", "テストではデータベースのモックは禁止。"],
  ["데이터베이스를 모킹하지", "데이터베이스는 모킹 금지"],
  ["pnpm", "请使用pnpm安装"],
])("%s finds %s", (question, text) => expect(strength(question, text)).toBe("sure"));

test.each([
  ["we always use the dark mode", "TypeScript strict mode is on.", "loose"],
  ["use yarn to install packages", "Use pnpm to install packages.", "near"],
  ["write the driver in C", "Write the driver in Rust.", "near"],
  ["安装依赖时使用镜像服务器", "安装依赖时先清理缓存", "near"],
  ["use go", "Google is our mail.", null],
  ["never use tabs", "We never use the staging table.", null],
  ["npm", "Install with pnpm.", null],
])("%s is not answered by %s", (question, text, expected) => expect(strength(question, text)).toBe(expected));

test.each([
  ["Never mock\nthe database.\nBe brief.", "Never mock the database."],
  ["# Tests\n- Never mock the database,\n  unless asked\n- Be brief", "- Never mock the database, unless asked"],
  ["Mock no database\n**Why:** it hid a bug", "Mock no database"],
  [`Mock database key\n${"aB3".repeat(20)}`, "Mock database key"],
  ["# Tests\nMock no database\n\nBe brief", "Mock no database"],
])("a sentence wrapped over lines is quoted whole, and alone: %j", (text, written) =>
  expect(excerptOf(text, termsOfQuestion("mock database")).written).toBe(written),
);

test("a lone letter is neither asked for nor marked, unless it is a name, which is only not marked", () => {
  expect(strength("testes e migrações", "Rode as migrações antes dos testes.")).toBe("sure");
  expect(excerptOf("Compile C code once.", termsOfQuestion("compile C")).marks).toEqual(["compile"]);
});

test("any question can be asked, and finds its own words", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: "grapheme" }), fc.lorem()), (question) => {
      if (termsOfQuestion(question).length) expect(strength(question, question)).toBe("sure");
    }),
    { numRuns: 200 },
  );
});

test("what a hook is to mention holds the asked words, however late they come", () => {
  const text = `- ${"The kiln is serviced each spring and the log goes to the office. ".repeat(4)}Never mock the database.`;
  expect(excerptOf(text, termsOfQuestion("mock database")).mention).toBe("Never mock the database.");
});
