import { LostPage } from "@/components/lost/lost-page";

export const metadata = { title: "Lost and found" };

export default function Lost() {
  return <LostPage />;
}
