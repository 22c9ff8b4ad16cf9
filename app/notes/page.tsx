import { NotesPage } from "@/components/notes/notes-page";

export const metadata = { title: "All notes" };

export default NotesPage;
