import { WhyPage } from "@/components/why/why-page";

export const metadata = { title: "Why didn’t Claude know?" };

export default WhyPage;
