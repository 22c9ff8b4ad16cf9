import { Page } from "@/components/ui/page";

export const metadata = { title: "Review" };

export default function Placeholder() {
  return <Page title="Review">{null}</Page>;
}
