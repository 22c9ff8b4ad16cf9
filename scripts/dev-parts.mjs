// What dev.mjs needs of the product, which Node can load only once it is bundled.
export { demoEnvironment } from "../lib/cli/demo/demo-environment";
export { Access } from "../lib/server/http/access";
export { startApi } from "../lib/server/http/api";
export { createGuardedServer, listenOnFreePort } from "../lib/server/http/listen";
export { contentSecurityPolicy } from "../lib/server/http/respond";
