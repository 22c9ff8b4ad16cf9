import { ReviewPage } from "@/components/review/review-page";

export const metadata = { title: "Review" };

export default ReviewPage;
