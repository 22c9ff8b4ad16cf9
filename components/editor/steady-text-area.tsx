import { type ComponentProps, useLayoutEffect, useRef } from "react";
import { TextArea } from "@/components/ui/fields";
import { caretAfter, changesBetween } from "./text-changes";

interface Props extends ComponentProps<typeof TextArea> {
  value: string;
  /** Takes the focus when it appears, with the caret at the end. */
  startsFocused?: boolean;
}

/** A text area whose caret stays with its words when the value changes under it, where a browser sends it to the end. */
export function SteadyTextArea({ startsFocused, ...props }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!startsFocused || !field.current) return;
    field.current.focus();
    field.current.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [startsFocused]);

  // Read while rendering, which is the last moment before React replaces the value.
  const shown = field.current && {
    value: field.current.value,
    start: field.current.selectionStart,
    end: field.current.selectionEnd,
  };
  useLayoutEffect(() => {
    if (!shown || shown.value === props.value || document.activeElement !== field.current) return;
    const changes = changesBetween(shown.value, props.value);
    field.current?.setSelectionRange(caretAfter(changes, shown.start), caretAfter(changes, shown.end));
  });
  return <TextArea ref={field} {...props} />;
}
