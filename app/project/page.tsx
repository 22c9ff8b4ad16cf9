import { ProjectPage } from "@/components/project/project-page";

export const metadata = { title: "Project" };

export default ProjectPage;
