/** Made by scripts/bundle.mjs from the `route.ts` files under `app`. */
declare module "virtual:route-table" {
  const table: import("@/lib/server/http/adapter").RouteTable;
  export default table;
}
