import { environmentFrom } from "@/lib/disk/environment";
import { beginLaunch } from "@/lib/server/http/launch";
import { demoEnvironment } from "./demo-environment";

/** `next dev` shows a throw-away demo home, never the developer's own. The tests name a home of theirs instead. */
export function beginDevLaunch(): void {
  const { PORT, MEMORY_DASHBOARD_DEV_HOME: home } = process.env;
  const env = home ? environmentFrom({}, { MEMORY_DASHBOARD_HOME: `${home}/.state` }, home) : demoEnvironment({});
  const { port, token } = beginLaunch({ env, about: { version: "dev", demo: !home }, port: Number(PORT) });
  console.log(`http://127.0.0.1:${port}/?token=${token}`);
}
