import { useCallback, useState } from "react";

/** The width in pixels of the element that gets `ref`. It is 0 until that is on the page. */
export function useWidth() {
  const [width, setWidth] = useState(0);
  const ref = useCallback((element: HTMLElement) => {
    // A hidden element keeps the width that it had.
    const measure = () => setWidth((last) => element.clientWidth || last);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { width, ref: ref as (element: HTMLElement | null) => void };
}
