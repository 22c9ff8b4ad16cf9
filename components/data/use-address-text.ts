import { useEffect, useRef, useState } from "react";
import { useAddress } from "./address";

/** Props for a text field that lives in the address. The address lags behind typing, so its echoes are ignored. */
export function useAddressText(name: string) {
  const address = useAddress();
  const inAddress = address.get(name) ?? "";
  const [value, setValue] = useState(inAddress);
  const typed = useRef(new Set<string>());
  useEffect(() => {
    if (!typed.current.has(inAddress)) setValue(inAddress);
  }, [inAddress]);
  return {
    value,
    onChange({ target }: { target: { value: string } }) {
      typed.current.add(target.value);
      setValue(target.value);
      address.set({ [name]: target.value }, { replace: true });
    },
    onBlur: () => typed.current.clear(),
  };
}
