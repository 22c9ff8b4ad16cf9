export const metadata = { title: "Rules" };

export default function Page() {
  return null;
}
