export const metadata = { title: "All notes" };

export default function Page() {
  return null;
}
