// A set-up file that makes `home.serve()` use Next as the host of the routes, in place of the built command.
import { fork } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll } from "vitest";
import { environmentFrom } from "@/lib/disk/environment";
import { newSecret } from "@/lib/server/http/launch";
import { clientOf, Home } from "./home";

let host: ReturnType<typeof fork>;

beforeAll(async () => {
  const env = { ...process.env, NODE_ENV: "development", NEXT_TELEMETRY_DISABLED: "1" };
  host = fork("e2e/support/next-host.mjs", { env, execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
  await once(host, "message");
}, 180_000);

afterAll(async () => {
  host.disconnect();
  await once(host, "exit");
}, 60_000);

// A dashboard's last writes cannot be killed here, so homes go with the file's temporary directory, once Next has ended.
Home.prototype.close = async () => {};

Home.prototype.serve = async function (...flags) {
  const env = environmentFrom({ readOnly: flags.includes("--read-only") }, this.env, this.dir);
  const token = newSecret();
  host.send({ env, token, about: { version: "test", demo: false } });
  const [port] = await once(host, "message");
  return clientOf(new URL(`http://127.0.0.1:${port}/?token=${token}`));
};
