/** The keys that each kind of control has a use of its own for. */
const CLAIMS: readonly (readonly [selector: string, keys: RegExp])[] = [
  ["#input .cm-content, input[type=text], .cm-textfield", /^/],
  ["select", /^[^[\]]/],
  ["input[type=radio]", /^Arrow/],
];

/** Whether a key press is meant for the page, rather than for the browser or the control that has the focus. */
export function isShortcut({ target, key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  // Many keyboards need Alt, or Control and Alt, for a bracket.
  if (metaKey || ((ctrlKey || altKey) && !(altKey && "[]".includes(key)))) return false;
  return !CLAIMS.some(([selector, keys]): boolean => (target as Element).matches(selector) && keys.test(key));
}

/** Makes each key in a control's `data-keys` press it, unless it is in a panel that is closed. */
export function watchKeys(): void {
  const controls = [...document.querySelectorAll<HTMLElement>("[data-keys]")];
  const onKey = (event: KeyboardEvent): void => {
    if (!isShortcut(event) || (event.shiftKey && event.key.startsWith("Arrow"))) return;
    const control = controls.find(
      (each) => each.dataset.keys?.split(" ").includes(event.key) && !each.closest("[hidden]"),
    );
    if (!control) return;
    event.preventDefault();
    event.stopPropagation();
    if (control instanceof HTMLSelectElement) control.focus();
    else control.click();
  };
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("keydown", ({ key, target, defaultPrevented }): void => {
    if (key === "Escape" && !defaultPrevented) (target as HTMLElement).blur();
  });
}
