import { once } from "node:events";
import fs from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/memory/limits";
import { note } from "../support/home";
import { createHome } from "../support/vitest";

const PRIVATE = "private-marker";
/** Next guards no page, which holds no user data, and reads an odd path its own way before any route sees it. */
const isOnNext = process.env.ROUTE_HOST === "next";

/** Always connects to the test's own server. Unlike fetch, it sends the path and headers as given. */
async function send(server, path: string, { method = "GET", headers = {}, body = undefined } = {}) {
  const { port } = new URL(server.origin);
  const [response] = await once(request({ host: "127.0.0.1", port, path, method, headers }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

async function serve(...flags: string[]) {
  const home = createHome();
  const project = home.project("app", { "a.md": note("a") });
  const server = await home.serve(...flags);
  const files = `/api/folders/${await server.folderId(project.memory)}/files`;
  return { home, project, server, files, headers: { Authorization: `Bearer ${server.token}` } };
}

test("nothing under /api answers without the token as a Bearer header", async () => {
  const { server, files } = await serve();
  const wrong = [
    {},
    { Authorization: "Bearer " },
    { Authorization: `Bearer ${"x".repeat(32)}` },
    { Cookie: `token=${server.token}` },
  ];
  for (const path of [`/api/folders?token=${server.token}`, "/api/search?q=a", "/api/findings", `${files}/a.md`]) {
    for (const headers of wrong) expect((await send(server, path, { headers })).status).toBe(401);
  }
  expect((await send(server, "/api/ui/tickets", { method: "POST" })).status).toBe(401);
});

test("another Host or Origin is refused even with the token, and no CORS header is sent", async () => {
  const { server, headers } = await serve();
  const { port } = new URL(server.origin);
  const hosts = [`site.example:${port}`, `127.0.0.1.example:${port}`, "127.0.0.1"].map((Host) => ({ Host }));
  const origins = ["https://site.example", "null", "http://127.0.0.1"].map((Origin) => ({ Origin }));
  for (const foreign of [...hosts, ...origins]) {
    for (const [method, path] of [
      ["GET", isOnNext ? "/api/nothing" : "/"],
      ["GET", "/api/folders"],
      ["OPTIONS", "/api/folders"],
    ]) {
      const answer = await send(server, path, { method, headers: { ...headers, ...foreign } });
      expect(answer.status).toBe(403);
      expect(Object.keys(answer.headers).join()).not.toContain("access-control");
    }
  }
  expect((await send(server, "/api/folders", { headers: { ...headers, Origin: server.origin } })).status).toBe(200);
});

test("a ticket gives the token once", async () => {
  const { server } = await serve();
  const { ticket } = (await server.request("POST", "/api/ui/tickets")).body;
  const redeem = (value) => send(server, `/api/ui/tickets/${value}`, { method: "POST" });
  expect(JSON.parse((await redeem(ticket)).text)).toEqual({ token: server.token });
  expect([(await redeem(ticket)).status, (await redeem("made-up")).status]).toEqual([401, 401]);
});

test.skipIf(isOnNext)("a page holds no user data, sets no cookie, and allows only its own scripts", async () => {
  const { server, home } = await serve();
  const { status, headers, text } = await send(server, "/");
  const policy = headers["content-security-policy"];
  expect(status).toBe(200);
  expect(policy).toMatch(/^default-src 'none'; script-src 'self'(?: 'sha256-[\w+/=]+')*;.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/https?:|\*/);
  expect(headers["set-cookie"]).toBeUndefined();
  for (const secret of [server.token, home.dir]) expect(text).not.toContain(secret);
});

test("no spelling of a path leaves its folder", async () => {
  const { home, project, server, files, headers } = await serve();
  const outside = home.write(join(project.memory, "../outside.md"), PRIVATE);
  const before = home.snapshot();
  const ups = ["../", "%2e%2e/", "..%2f", "..%5c", "..\\", "sub/../../", "a.md%00/../../", "%c0%ae%c0%ae/"];
  const refusals = isOnNext ? [308, 400, 404] : [400];
  for (const path of [...ups.map((up) => `${up}outside.md`), encodeURIComponent(outside)]) {
    expect((await send(server, `${files}/${path}`, { headers })).status, path).toBeOneOf(refusals);
    const body = JSON.stringify({ text: "x", version: null });
    expect((await send(server, `${files}/${path}`, { method: "PUT", headers, body })).status, path).toBeOneOf(refusals);
  }
  expect((await send(server, `${files}/%252e%252e%252foutside.md`, { headers })).status).toBe(404);
  for (const up of isOnNext ? [] : ups) expect((await send(server, `/${up}main.cjs`)).status, up).toBe(404);
  expect(home.snapshot()).toEqual(before);
});

test("a wrong method and an unknown route are refused in JSON", async () => {
  const { server } = await serve();
  const codeOf = async (method, path) => (await server.request(method, path)).body.error.code;
  expect([await codeOf("DELETE", "/api/folders"), await codeOf("GET", "/api/nothing/here")]).toEqual([
    "method-not-allowed",
    "not-found",
  ]);
});

test.skipIf(isOnNext)("a sender that writes all of a huge request before reading still gets its 413", async () => {
  const { server, files } = await serve();
  const { port, host } = new URL(server.origin);
  const body = Buffer.alloc(LIMITS.requestBytes + 1, " ");
  const socket = connect(Number(port), "127.0.0.1").pause();
  const head = [
    `PUT ${files}/a.md HTTP/1.1`,
    `Host: ${host}`,
    `Authorization: Bearer ${server.token}`,
    "Connection: close",
  ];
  socket.write(`${head.join("\r\n")}\r\nContent-Length: ${body.length}\r\n\r\n`);
  await promisify(socket.write.bind(socket))(body);
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*too-large/s);
});

test("--read-only refuses every kind of write", async () => {
  const { home, server, files } = await serve("--read-only");
  const before = home.snapshot();
  const { version } = (await server.request("GET", `${files}/a.md`)).body;
  for (const method of ["PUT", "PATCH", "DELETE"]) {
    const answer = await server.request(method, `${files}/a.md`, { version, text: "x", name: "x" });
    expect(answer).toMatchObject({ status: 403, body: { error: { code: "read-only" } } });
  }
  const notes = [{ folderId: (await server.folders())[0].id, path: "a.md" }];
  await expect(server.perform("deleteNotes", { notes })).rejects.toMatchObject({ code: "read-only" });
  expect(home.snapshot()).toEqual(before);
});

describe("a cloned repository cannot widen what is read", () => {
  const link = (home, target, path) => {
    fs.mkdirSync(join(home.path(`code/app/${path}`), ".."), { recursive: true });
    fs.symlinkSync(home.path(target), home.path(`code/app/${path}`));
  };
  const redirect = (file, dir) => (home) =>
    home.write(`code/app/.claude/${file}`, JSON.stringify({ autoMemoryDirectory: dir }));

  test.each([
    ["its settings", redirect("settings.json", "~/private")],
    ["local settings that it tracks", redirect("settings.local.json", "~/private")],
    ["settings that name the config directory", redirect("settings.json", "~/.claude")],
    ["an import", (home) => home.write("code/app/CLAUDE.md", "@~/private/diary.md @../../private/diary.md")],
    ["an import of credentials", (home) => home.write("code/app/CLAUDE.md", "@~/.claude/.credentials.json")],
    ["a linked CLAUDE.md", (home) => link(home, "private/diary.md", "CLAUDE.md")],
    ["linked rules", (home) => link(home, "private", ".claude/rules")],
    ["a linked agent folder", (home) => link(home, "private", ".claude/agent-memory/agent")],
    ["a linked root of agent folders", (home) => link(home, ".", ".claude/agent-memory")],
    ["a linked note", (home) => link(home, "private/diary.md", ".claude/agent-memory/agent/diary.md")],
    ["a linked sub-folder", (home) => link(home, "private", ".claude/agent-memory/agent/sub")],
    [
      "a note linked to credentials",
      (home) => link(home, ".claude/.credentials.json", ".claude/agent-memory/agent/diary.md"),
    ],
  ])("by %s", async (_, arrange) => {
    const home = createHome();
    const { dir } = home.project("app");
    home.write("private/diary.md", note(PRIVATE));
    home.write(".claude/.credentials.json", JSON.stringify(PRIVATE));
    arrange(home);
    home.git(dir, "init");
    home.git(dir, "add", "--force", ".");
    const before = home.snapshot(home.path("private"));

    const server = await home.serve();
    const seen = [
      await server.folders(),
      await server.request("GET", "/api/search?q=marker"),
      home.json("context", dir),
    ];
    for (const { id } of await server.folders()) {
      for (const path of ["diary.md", "sub/diary.md", "private/diary.md", ".credentials.json"])
        seen.push(await server.request("GET", `/api/folders/${id}/files/${path}`));
      await server.request("PUT", `/api/folders/${id}/files/sub/new.md`, { text: "x", version: null });
    }
    expect(JSON.stringify(seen)).not.toContain(PRIVATE);
    expect(home.snapshot(home.path("private"))).toEqual(before);
    expect(home.exists("sub")).toBe(false);
  });
});
