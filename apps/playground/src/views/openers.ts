import { EXAMPLES } from "../work/files.js";
import type { Shelf } from "../work/shelf.js";
import { titleOfWork, type Work } from "../work/work.js";
import { find, onClick } from "./dom.js";

export interface OpenerActions {
  openFile(file: File): void;
  openExample(name: string): void;
  reopen(work: Work): void;
}

/** The ways to put another module in the editor: a drop, the file dialog, the list of examples, and Undo. */
export class Openers {
  private readonly chooser: HTMLSelectElement = find("#example");
  private readonly undo: HTMLButtonElement = find("#undo");
  private earlier: readonly Work[] = [];

  constructor({ openFile, openExample, reopen }: OpenerActions) {
    find("#examples").append(...Array.from(EXAMPLES.keys(), (name): HTMLOptionElement => new Option(name)));
    this.chooser.addEventListener("change", (): void => {
      const { value } = this.chooser;
      if (EXAMPLES.has(value)) openExample(value);
      else reopen(this.earlier[Number(value)] as Work);
    });
    this.undo.addEventListener("click", (): void => reopen(this.earlier.at(-1) as Work));
    const picker = find<HTMLInputElement>("#file");
    onClick("#open", (): void => picker.click());
    picker.addEventListener("change", (): void => {
      if (picker.files?.[0]) openFile(picker.files[0]);
      // So that picking the same file again, after it was rebuilt, is a change too.
      picker.value = "";
    });
    watchForDrops(openFile);
  }

  show({ current, earlier }: Shelf): void {
    this.earlier = earlier;
    const options = earlier.map((work, at): HTMLOptionElement => new Option(titleOfWork(work), String(at)));
    find("#earlier").replaceChildren(...options.reverse());
    find("#earlier").hidden = earlier.length === 0;
    // Once an example is edited, choosing it again should load it.
    this.chooser.value = current.origin === "example" && EXAMPLES.has(current.name) ? current.name : "";
    const last = earlier.at(-1);
    this.undo.disabled = !last;
    this.undo.title = last ? `Back to ${titleOfWork(last)}` : "";
  }
}

function watchForDrops(open: (file: File) => void): void {
  const curtain = find("#drop");
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would otherwise paste the file's bytes as text.
    event.preventDefault();
    event.stopPropagation();
    curtain.hidden = event.type === "drop";
    if (event.type === "drop" && event.dataTransfer.files[0]) open(event.dataTransfer.files[0]);
  };
  window.addEventListener("dragover", onDrag, true);
  window.addEventListener("drop", onDrag, true);
  curtain.addEventListener("dragleave", (): void => {
    curtain.hidden = true;
  });
}
