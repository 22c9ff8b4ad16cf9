// Runs before anything is drawn: takes the secret out of the address bar, and applies the theme with no flash.
{
  const address = new URL(location.href);
  for (const [name, storage] of [
    ["token", localStorage],
    ["ticket", sessionStorage],
  ]) {
    const value = address.searchParams.get(name);
    if (value === null) continue;
    storage.setItem(name, value);
    address.searchParams.delete(name);
    history.replaceState(null, "", address);
  }
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";
}
