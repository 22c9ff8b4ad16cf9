import { NotesPage } from "@/components/notes/notes-page";

// The view is the layout of its four addresses, so that the text box and the selection outlast a move between them.
export default NotesPage;
