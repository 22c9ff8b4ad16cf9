import { Page } from "@/components/ui/page";

export const metadata = { title: "Lost and found" };

export default function Placeholder() {
  return <Page title="Lost and found">{null}</Page>;
}
