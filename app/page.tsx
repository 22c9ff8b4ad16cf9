import { OverviewPage } from "@/components/overview/overview-page";

export default OverviewPage;
