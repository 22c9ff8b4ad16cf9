import { expect, test } from "vitest";
import { FAKE_SECRETS } from "@/e2e/support/findings";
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
