import { BackupPage } from "@/components/backup/backup-page";

export const metadata = { title: "Backup and sync" };

export default BackupPage;
