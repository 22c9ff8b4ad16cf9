// Next's own development server, for one home after another. It is told each launch, and answers with its port.
import { once } from "node:events";
import { createServer } from "node:http";
import next from "next";

const server = createServer();
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address();
const app = next({ dev: true, hostname: "127.0.0.1", port });
await app.prepare();
server.on("request", app.getRequestHandler());

process.on("disconnect", () => app.close().finally(() => process.exit()));
process.on("message", (launch) => {
  globalThis.memoryDashboardLaunch?.stop?.();
  globalThis.memoryDashboardLaunch = { ...launch, port, tickets: new Map() };
  process.send(port);
});
process.send(port);
