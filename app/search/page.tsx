import { SearchPage } from "@/components/search/search-page";

export const metadata = { title: "Search" };

export default SearchPage;
