import { FindingsHere } from "@/components/audit/findings-here";
import { useCall } from "@/components/data/use-call";
import { Path } from "@/components/ui/format";
import { Markdown, PlainText } from "@/components/ui/markdown";
import { Pending } from "@/components/ui/states";
import { baseName, isMarkdownPath } from "@/lib/memory/paths";
import { plural } from "@/lib/memory/text/words";
import { FileActions } from "./file-actions";
import { FileViews } from "./file-views";
import { Frame } from "./frame";

export function InstructionReader({ file }: { file: string }) {
  const { data, error } = useCall("instruction", { file });
  const about = (
    <>
      <Path path={file} />
      {data && (
        <span>
          {plural(data.lines, "line")}, about {plural(data.tokens, "token")}
        </span>
      )}
    </>
  );
  return (
    <Frame title={baseName(file)} about={about} actions={data && !error && <FileActions detail={data} />}>
      {data && !error ? (
        <FileViews detail={data}>
          <FindingsHere file={file} />
          {isMarkdownPath(file) ? <Markdown text={data.text} /> : <PlainText text={data.text} />}
        </FileViews>
      ) : (
        <Pending error={error} />
      )}
    </Frame>
  );
}
