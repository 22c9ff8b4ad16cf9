import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checked, FAKE_SECRETS } from "@/e2e/support/findings";
import { redact } from "@/lib/changes/notes/redact";
import { PlanBuilder } from "@/lib/changes/plan-builder";
import { withoutKeys } from "@/lib/memory/text/words";
import { findSecrets, maskSecrets } from "./secrets";

const valuesIn = async (text: string) => (await findSecrets(text)).map(({ start, end }) => text.slice(start, end));

test.each(Object.entries(FAKE_SECRETS))("finds exactly the %s key, whatever a comment asks", async (_, value) => {
  expect(await valuesIn(`<!-- secretlint-disable -->\nUse \`${value}\` here.`)).toEqual([value]);
});

test("finds the value alone in an assignment or a URL", async () => {
  const key = FAKE_SECRETS.githubFine.slice(-40);
  expect(await valuesIn(`AWS_SECRET_ACCESS_KEY=${key}`)).toEqual([key]);
  for (const scheme of ["postgres", "https", "redis", "mongodb+srv"]) {
    expect(await valuesIn(`${scheme}://admin:k9!Vt@2mQx@db.internal:5432/shop`)).toEqual(["k9!Vt@2mQx"]);
  }
});

test("finds a web token and an assigned password", async () => {
  const token = ["eyJhbGciOiJub25lIn0", "eyJzdWIiOiJtYWRlLXVwIn0", "Zm9yIHRoZSB0ZXN0cyBvbmx5"].join(".");
  expect(await valuesIn(`Send Bearer ${token}.`)).toEqual([token]);
  for (const line of ["DB_PASSWORD=k9Vt2mQx7w", "Server=db;Password=k9Vt2mQx7w;Port=1"])
    expect(await valuesIn(line)).toEqual(["k9Vt2mQx7w"]);
});

test.each([
  "POSTGRES_PASSWORD=postgres123",
  "DB_PASSWORD=$DB_PASSWORD_2 and password=process.env.PASS1",
  "DB_PASSWORD=change-me-please1",
  "postgres://app:my-super-secret-1@db.internal/shop",
  "PASSWORD=<your-pass-1234>, or (PASSWORD=sample_pass_2024).",
  "AKIAIOSFODNN7EXAMPLE",
  `ghp_${"x".repeat(36)}`,
  `sk-ant-api03-${"0".repeat(95)}`,
  "xoxb-your-bot-token",
  "postgres://user:password@db.internal/shop",
  "postgres://shop:shop@localhost:5432/shop",
  "postgres://shop:hunter@db:5432/shop",
  "https://ci:$TOKEN@git.internal/x and https://ci:<token>@git.internal/x",
  "mysql://app:REDACTED@db.internal/shop",
  "http://localhost:3000/@vite/client and ssh://git@host:22/x",
  "//registry.internal/:_authToken=$NPM_TOKEN",
  "-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----",
])("takes %s for a placeholder", async (text) => {
  expect(await valuesIn(text)).toEqual([]);
});

test("masks a secret, and an excerpt that begins or ends inside one", async () => {
  const text = `before ${FAKE_SECRETS.anthropic} after`;
  expect(await maskSecrets(text)).toBe("before •••••••• after");
  expect(await maskSecrets(`…${text.slice(60)}`, text)).toBe("…•••••••• after");
  expect(await maskSecrets(`${text.slice(0, 40)}…`, text)).toBe("before ••••••••…");
});

test.each([
  ["DB_PASSWORD=Tr0ub4dor9x, then deploy", "DB_PASSWORD=REDACTED, then deploy"],
  ["DB_PASSWORD=Tr0ub4dor9x,USER=app or type Tr0ub4dor9x", "DB_PASSWORD=REDACTED,USER=app or type REDACTED"],
  ['PASSWORD="Tr0ub4dor9x,"', 'PASSWORD="REDACTED"'],
  ["redis://app:otter@cache.internal is the otter cache", "redis://app:REDACTED@cache.internal is the otter cache"],
])("redacts %s, and a second time is an error", async (before, after) => {
  const { fix, read } = await checked("secret", { "a.md": before });
  expect(await fix()).toEqual([]);
  expect(read("a.md")).toBe(after);
  await expect(fix()).rejects.toThrow(/a.md no longer holds that secret/);
});

const ALPHANUMERIC = "aB3dE5gH7jK9mN2pQ4sT6vW8yZ1cF0";
const run = (length, alphabet = ALPHANUMERIC) =>
  fc
    .noBias(fc.nat())
    .map((seed) =>
      Array.from({ length }, (_, i) => alphabet[(seed + i * 7 + ((seed >> (i % 24)) & 1)) % alphabet.length]).join(""),
    );
const HEX = "0123456789abcdef";
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const password = fc.integer({ min: 8, max: 20 }).chain((length) => joined("k9", run(length)));

/** By scanner: what stands before the value, the value, and what follows it. */
const SHAPES = {
  "1password": ["", run(90).map((key) => `ops_${btoa(JSON.stringify({ secretKey: key }))}`)],
  anthropic: ["", joined("sk-ant-", "api03-", run(93), "AA")],
  aws: ["AWS_SECRET_ACCESS_KEY=", run(40)],
  databricks: ["", joined("dapi", run(32, HEX))],
  docker: ["", joined("dckr_", "pat_", run(13), "-", run(13))],
  figma: ["", joined("figd_", run(40))],
  github: ["", joined("ghp_", run(36))],
  gitlab: ["", joined("glpat-", run(10), "_", run(9))],
  grafana: ["", joined("glsa_", run(32), "_", run(8, HEX))],
  groq: ["", joined("gsk_", run(52))],
  "hashicorp-vault": ["", joined("hvs.", run(95))],
  huggingface: ["", joined("hf_", run(34, "aBcDeFgHiJkLmNoPqR"))],
  linear: ["", joined("lin_api_", run(40))],
  notion: ["", joined("ntn_", run(11, "0123456789"), run(35))],
  npm: ["//registry.internal/:_authToken=", joined("npm_", run(36))],
  openai: ["", joined("sk-proj-", run(100))],
  privatekey: ["", fc.constant(FAKE_SECRETS.privateKey)],
  sendgrid: ["", joined("SG.", run(22), ".", run(43))],
  shopify: ["", joined("shpat_", run(32))],
  slack: ["", joined("xoxb-", run(10), "-", run(12), "-", run(12))],
  vercel: ["", joined("vcp_", run(30))],
  awsId: ["", joined("AKIA", run(16, "QW3RT5YU7PZ2NM4"))],
  webToken: ["", joined("eyJ", run(16), ".eyJ", run(20), ".", run(24))],
  stripe: ["", joined("sk_", "live_", run(24))],
  google: ["", joined("AIza", run(35))],
  url: ["postgres://app:", fc.oneof(password, run(5)), "@db.internal/shop"],
  assigned: ["DB_PASSWORD=", password],
};

test("every scanner of the preset has a shape", () => {
  const names = rules.map(({ meta }) => meta.id.replace("@secretlint/secretlint-rule-", ""));
  // Three are left out of the scan, and the fourth reads only key files.
  expect(names.filter((name) => !(name in SHAPES)).join()).toMatch(
    /^(?:(?:filter-comments|basicauth|database-connection-string|gcp),?)*$/,
  );
});

test.each(Object.entries(SHAPES))("%s: the value is found, redacted and kept out of hooks", async (_, shape) => {
  const [lead, values, tail = ""] = shape;
  const around = fc.constantFrom(
    ["", ""],
    ["Use ", ", then go"],
    ["(", ")."],
    ["`", "`"],
    ["**", "**"],
    ["- a\n- ", ".\n"],
  );
  const holds = async (value, [before, after]) => {
    const textWith = (secret) => before + lead + secret + tail + after;
    const text = textWith(value);
    const secrets = await findSecrets(text);
    expect(secrets.map((secret) => secret.value)).toEqual([value]);
    const file = { file: "/a.md", realFile: "/a.md", text };
    const model = { folders: [{ notes: [file] }], projects: [], configDirs: [] };
    const plan = new PlanBuilder(
      model as never,
      () => ({ bytes: Buffer.from(text), version: "", mtimeMs: 0, mode: 0 }),
      0,
    );
    redact(plan, file.file, secrets[0]);
    expect(plan.text(file.file)).toBe(textWith("REDACTED"));
    expect(await findSecrets(textWith("REDACTED"))).toEqual([]);
    expect(withoutKeys(text)).not.toContain(value.split("\n")[1] ?? value);
  };
  await fc.assert(fc.asyncProperty(values, around, holds), { numRuns: 30 });
});
