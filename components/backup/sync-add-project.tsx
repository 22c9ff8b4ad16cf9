import { type FormEvent, useState } from "react";
import { call } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { DirectoryInput } from "@/components/ui/directory-input";
import { Field } from "@/components/ui/fields";
import { toastError } from "@/components/ui/toast";

export function AddProject({ onAdded }: { onAdded(projectId: string): void }) {
  const [dir, setDir] = useState("");
  const submit = (event: FormEvent) => {
    event.preventDefault();
    call("addProjectToSync", { dir }).then((id) => {
      setDir("");
      onAdded(id);
    }, toastError);
  };
  return (
    <form onSubmit={submit}>
      <Field label="Another project" hint="One in which Claude has not run yet, such as a fresh clone.">
        {(control) => (
          <div className="flex items-center gap-2">
            <DirectoryInput {...control} className="flex-1" placeholder="~/code/shop" value={dir} onChange={setDir} />
            <Button type="submit" disabled={!dir.trim()}>
              Add
            </Button>
          </div>
        )}
      </Field>
    </form>
  );
}
