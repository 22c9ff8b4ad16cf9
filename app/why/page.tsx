import { Page } from "@/components/ui/page";

export const metadata = { title: "Why didn’t Claude know?" };

export default function Placeholder() {
  return <Page title="Why didn’t Claude know?">{null}</Page>;
}
