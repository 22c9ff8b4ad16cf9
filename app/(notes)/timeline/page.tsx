export const metadata = { title: "Timeline" };

export default function Page() {
  return null;
}
