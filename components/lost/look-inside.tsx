import { folderHref } from "@/components/data/address";
import { useCall } from "@/components/data/use-call";
import { AppLink } from "@/components/ui/app-link";
import { Path } from "@/components/ui/format";
import { MaskedText } from "@/components/ui/masked-text";
import { Pending } from "@/components/ui/states";
import type { LostFolder } from "@/lib/disk/lost/find-lost";
import { formatBytes } from "@/lib/memory/limits";
import { plural } from "@/lib/memory/text/words";

const MOST_FILES = 12;

export function LookInside({
  stranded: { folderId, evidence, fileCount },
  path,
}: {
  stranded: LostFolder;
  path: string;
}) {
  const { data, error } = useCall("lostContents", { folderId });
  return (
    <div className="grid gap-x-6 gap-y-3 border-t bg-surface px-3 py-3 md:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-2">
        <h3 className="font-medium">How we know</h3>
        <ul className="list-disc ps-4 text-muted wrap-anywhere">
          {evidence.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
        <h3 className="font-medium">Files</h3>
        <Path path={path} className="text-muted" />
        <ul>
          {data?.files.slice(0, MOST_FILES).map((file) => (
            <li key={file.path} className="flex justify-between gap-3">
              <span className="truncate">{file.path}</span>
              <span className="shrink-0 text-muted tabular-nums">{formatBytes(file.size)}</span>
            </li>
          ))}
        </ul>
        <AppLink className="link self-start" href={folderHref(folderId)}>
          {fileCount > MOST_FILES ? `Read all ${plural(fileCount, "file")}` : "Read the notes"}
        </AppLink>
      </div>
      <div className="flex min-w-0 flex-col gap-2">
        <h3 className="font-medium">Index</h3>
        {!data && <Pending error={error} />}
        {data &&
          (data.index ? (
            <MaskedText text={data.index} secrets={data.secrets} />
          ) : (
            <p className="text-muted">It has no index.</p>
          ))}
      </div>
    </div>
  );
}
