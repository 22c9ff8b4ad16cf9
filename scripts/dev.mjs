// `next dev` behind the product's own guarded server, on a throw-away demo home.
// Pages reload as you edit them; a change to server code needs a restart.
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import next from "next";
import { bundleForNode } from "./bundle.mjs";

const PORT = 4600;
const OUT = ".next/dev-server";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
process.env.NEXT_TELEMETRY_DISABLED = "1";

rmSync(OUT, { recursive: true, force: true });
await bundleForNode(["scripts/dev-parts.mjs"], OUT);
const { Access, contentSecurityPolicy, createGuardedServer, demoEnvironment, listenOnFreePort, startApi } =
  await import(new URL(`../${OUT}/dev-parts.cjs`, import.meta.url));

async function pages(request, response) {
  // Reloading needs eval, and the error overlay brings its own fonts.
  const policy = `${contentSecurityPolicy("'unsafe-inline' 'unsafe-eval'")}; font-src 'self'`;
  response.setHeader("Content-Security-Policy", policy);
  await (await ready).getRequestHandler()(request, response);
}

const access = new Access();
const { handle } = await startApi(demoEnvironment({}), { version: "dev", demo: true });
const server = createGuardedServer(access, pages, async () => handle);
const port = await listenOnFreePort(server, PORT);

// Next attaches its reload socket to this server, which never listens: it gets only what passed the guard.
const reloads = createServer();
server.on("upgrade", (request, socket, head) => {
  try {
    access.checkOrigin(request);
    reloads.emit("upgrade", request, socket, head);
  } catch {
    socket.destroy();
  }
});
const app = next({ dev: true, hostname: "127.0.0.1", port, httpServer: reloads });
const ready = app.prepare().then(() => app);

// Exiting, unlike being killed, removes the demo home.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(0));
await ready;
console.log(`http://127.0.0.1:${port}/?token=${access.token}`);
