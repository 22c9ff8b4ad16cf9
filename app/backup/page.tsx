import { Page } from "@/components/ui/page";

export const metadata = { title: "Backup and sync" };

export default function Placeholder() {
  return <Page title="Backup and sync">{null}</Page>;
}
