import { issueTicket } from "@/lib/server/http/access";
import { guarded } from "@/lib/server/http/route";

export const { GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS } = guarded({
  POST: ({ launch }) => ({ ticket: issueTicket(launch) }),
});
