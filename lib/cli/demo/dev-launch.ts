import { beginLaunch } from "@/lib/server/http/launch";
import { demoEnvironment } from "./demo-environment";

/** `next dev` shows a throw-away demo home, never the developer's own. */
export function beginDevLaunch(): void {
  const port = Number(process.env.PORT);
  const { token } = beginLaunch({ env: demoEnvironment({}), about: { version: "dev", demo: true }, port });
  console.log(`http://127.0.0.1:${port}/?token=${token}`);
}
