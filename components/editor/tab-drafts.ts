/** Typed text that outlasts a reload of this tab. */
export const inTab = {
  read: (key: string) => sessionStorage.getItem(`draft-v1:${key}`),
  clear: (key: string) => sessionStorage.removeItem(`draft-v1:${key}`),
  write(key: string, text: string) {
    try {
      sessionStorage.setItem(`draft-v1:${key}`, text);
    } catch {
      // Too large for the tab's storage, where an older copy must not pass for the latest.
      inTab.clear(key);
    }
  },
};
