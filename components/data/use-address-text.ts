import { useEffect, useState } from "react";
import { useAddress } from "./address";

/** Props for a text field that lives in the address. */
export function useAddressText(name: string) {
  const address = useAddress();
  const inAddress = address.get(name) ?? "";
  const [value, setValue] = useState(inAddress);
  // What React knows of the address lags behind typing. The address bar itself does not.
  useEffect(() => setValue(new URLSearchParams(location.search).get(name) ?? ""), [name, inAddress]);
  return {
    value,
    onChange({ target }: { target: { value: string } }) {
      setValue(target.value);
      address.set({ [name]: target.value }, { replace: true });
    },
  };
}
