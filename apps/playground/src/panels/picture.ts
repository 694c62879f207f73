import { Lane } from "../engine/lane.js";
import type { Pictures } from "../engine/pictures.js";
import type { Run } from "../engine/run.js";
import { counted, figure, find, onClick } from "../views/dom.js";
import type { Scene } from "../views/scene.js";
import type { Panel } from "./panel.js";

/** The CPU draws slowly, so a coarse picture comes first. */
const SIDES: readonly number[] = [24, 96];

/** What a fragment shader draws before and after optimization. */
export class PicturePanel implements Panel {
  readonly followsSteps: boolean = false;
  private readonly element: HTMLElement = find("#picture");
  private readonly outcome: HTMLElement = find("p", this.element);
  private readonly lane = new Lane(this.element, (message): void => this.say(message));
  private run: Run | undefined;
  private round: number = 0;

  constructor() {
    onClick("#reseed", (): void => {
      this.round++;
      this.draw(SIDES);
    });
  }

  show({ run }: Scene): void {
    if (run === this.run) return;
    this.run = run;
    this.say("Drawing…");
    this.draw(SIDES);
  }

  private draw([side, ...finer]: readonly number[]): void {
    if (side === undefined || !this.run) return;
    this.lane.ask("drawPictures", [this.run.reference, this.run.output, side, this.round], (pictures): void => {
      if (typeof pictures === "string") this.say(pictures);
      else {
        this.paint(pictures);
        if (!pictures.fault) this.draw(finer);
      }
    });
  }

  private say(message: string): void {
    this.outcome.textContent = message;
    this.element.classList.add("blank");
  }

  private paint({ side, pixels, different, fault }: Pictures): void {
    for (const [index, canvas] of this.element.querySelectorAll("canvas").entries()) {
      canvas.width = canvas.height = side;
      canvas.getContext("2d")?.putImageData(new ImageData(pixels[index as 0 | 1], side), 0, 0);
    }
    const all = counted(side * side, "pixel");
    const comparison = different === 0 ? `All ${all} agree` : `${figure(different)} of ${all} differ`;
    this.outcome.textContent = fault ? `The drawing stopped: ${fault}` : comparison;
    this.element.classList.remove("blank");
  }
}
