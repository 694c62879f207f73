import type { SourceLine } from "@spirvana/validate";
import type { Lane } from "../engine/lane.js";
import type { Origins } from "../engine/origins.js";
import { CodeView } from "../views/code-view.js";
import { find } from "../views/dom.js";
import { comparisonOf, headingsOf, type Scene } from "../views/scene.js";
import { ASSEMBLY, GLSL } from "../views/syntax.js";
import { type Panel, setHeadings } from "./panel.js";

const NO_SOURCE: string =
  "This module does not carry its source. Compile it with “glslang -g” or “dxc -Zi”, or open the GLSL itself.";

/** The source beside the instructions that it gave. Pointing at a line of either highlights its kin in both. */
export class SourcePanel implements Panel {
  readonly followsSteps: boolean = true;
  private readonly element: HTMLElement = find("#source");
  private readonly chooser: HTMLSelectElement = find("select", this.element);
  private readonly text = new CodeView(find("#source-text .code"), "Source", GLSL, (line): void =>
    this.link({ file: this.chooser.value, line }, this.code),
  );
  private readonly code = new CodeView(find("#source-code .code"), "Instructions", ASSEMBLY, (line): void =>
    this.link(this.origins?.sources[line - 1], this.text),
  );
  private origins: Origins | undefined;
  private linked: SourceLine | undefined;

  constructor(private readonly lane: Lane) {
    this.chooser.addEventListener("change", (): void => this.showFile());
  }

  show(scene: Scene): void {
    const { steps, glsl } = scene.run;
    this.lane.ask("origins", [{ ...comparisonOf(scene), before: steps[0].before }, glsl], (origins): void => {
      const { files, sources } = origins;
      this.origins = origins;
      setHeadings(this.element, headingsOf(scene.step).slice(1));
      find(".note", this.element).textContent = files.size === 0 ? NO_SOURCE : "";
      find(".sides", this.element).hidden = files.size === 0;
      const inUse = sources.find((source): boolean => !!source && files.has(source.file))?.file;
      const chosen = this.chooser.length > 0 && files.has(this.chooser.value) ? this.chooser.value : inUse;
      const option = (name: string): HTMLOptionElement => new Option(name || "Source", name, false, name === chosen);
      this.chooser.replaceChildren(...Array.from(files.keys(), option));
      this.chooser.disabled = files.size < 2;
      this.code.show(origins.instructions, {});
      this.showFile();
      // The line stays chosen, so that it can be followed from step to step.
      this.highlight(this.code);
    });
  }

  private showFile(): void {
    const { files, sources = [], gone = [] } = this.origins ?? {};
    const file = this.chooser.value;
    const linesIn = (places: Origins["sources"]): number[] =>
      places.flatMap((at) => (at?.file === file ? at.line : []));
    this.text.show(files?.get(file) ?? "", { "has-code": linesIn(sources), gone: linesIn(gone) });
  }

  private link(place: SourceLine | undefined, other: CodeView): void {
    if (isSame(place, this.linked)) return;
    this.linked = place;
    if (place && place.file !== this.chooser.value && this.origins?.files.has(place.file)) {
      this.chooser.value = place.file;
      this.showFile();
    }
    this.highlight(other);
  }

  /** Only the side that is not pointed at may scroll. */
  private highlight(scrolled: CodeView): void {
    const { linked } = this;
    const inText = linked?.file === this.chooser.value ? [linked.line] : [];
    const inCode = this.origins?.sources.flatMap((at, index) => (at && isSame(at, linked) ? index + 1 : [])) ?? [];
    this.text.highlight(inText);
    this.code.highlight(inCode);
    scrolled.reveal(scrolled === this.text ? inText : inCode);
  }
}

function isSame(left: SourceLine | undefined, right: SourceLine | undefined): boolean {
  return left?.line === right?.line && left?.file === right?.file;
}
