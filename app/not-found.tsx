import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export const metadata = { title: "Page not found" };

export default function NotFound() {
  return (
    <Empty
      as="h1"
      title="There is no page at this address"
      action={<ButtonLink href="/">Go to the overview</ButtonLink>}
    >
      The link may be mistyped, or from another version of the dashboard.
    </Empty>
  );
}
