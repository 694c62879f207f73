import { find, html } from "./views/dom.js";

/** The address of each of the repository's example binaries, by its path. */
const EXAMPLES: Record<string, string> = import.meta.glob("../../../examples/*.{spv,spvasm}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

const FIRST_EXAMPLE: string = "lighting.spv";

/** Calls `open` with each file that is dropped, picked or chosen from the examples, beginning with one of those. */
export function watchForFiles(open: (file: File) => void, fail: (message: string) => void): void {
  const examples = find<HTMLSelectElement>("#example");
  for (const [path, address] of Object.entries(EXAMPLES)) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    examples.add(new Option(name, address, false, name === FIRST_EXAMPLE));
  }
  const openExample = async (): Promise<void> => {
    const { value, text } = examples.selectedOptions[0] as HTMLOptionElement;
    const response = await fetch(value).catch((): undefined => undefined);
    const contents = response?.ok ? await response.blob() : undefined;
    if (examples.value !== value) return;
    if (contents) open(new File([contents], text));
    else fail(`${text} could not be fetched`);
  };
  examples.addEventListener("change", openExample);
  void openExample();

  const openOwn = (file: File | undefined): void => {
    if (!file) return;
    forgetExample();
    open(file);
  };
  const picker = find<HTMLInputElement>("#file");
  find("#open").addEventListener("click", (): void => picker.click());
  picker.addEventListener("change", (): void => {
    openOwn(picker.files?.[0]);
    // So that picking the same file again, after it was rebuilt, is a change too.
    picker.value = "";
  });
  watchForDrops(openOwn);
}

/** The module is no longer an example as it came, so choosing that one again should load it. */
export function forgetExample(): void {
  find<HTMLSelectElement>("#example").value = "";
}

function watchForDrops(open: (file: File | undefined) => void): void {
  const curtain = find("#drop");
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would otherwise paste the file's bytes as text.
    event.preventDefault();
    event.stopPropagation();
    curtain.hidden = event.type === "drop";
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  window.addEventListener("dragover", onDrag, true);
  window.addEventListener("drop", onDrag, true);
  curtain.addEventListener("dragleave", (): void => {
    curtain.hidden = true;
  });
}

/** Saves an optimized module under a name drawn from its input's. */
export function download(inputName: string, binary: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([binary.slice()], { type: "application/octet-stream" }));
  html("a", { href, download: `${inputName.replace(/\.spv(asm)?$/i, "")}.opt.spv` }).click();
  URL.revokeObjectURL(href);
}
