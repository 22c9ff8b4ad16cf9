import { searchJson } from "@/lib/actions/public-json";
import { guarded, withDashboard } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  GET: withDashboard(({ model }, { request }) => searchJson(model, new URL(request.url).searchParams.get("q") ?? "")),
});
