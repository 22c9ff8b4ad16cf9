import { Page } from "@/components/ui/page";

export const metadata = { title: "Activity" };

export default function Placeholder() {
  return <Page title="Activity">{null}</Page>;
}
