export const metadata = { title: "Search" };

export default function Page() {
  return null;
}
