import type { DrawnBlock, Side } from "../../engine/graph/drawing.js";
import { type Box, centreOf, overlap, type Point } from "../../engine/graph/geometry.js";
import type { Lane } from "../../engine/lane.js";
import { find, onClick } from "../../views/dom.js";
import { isShortcut } from "../../views/keys.js";
import { comparisonOf, headingsOf, type Scene } from "../../views/scene.js";
import { type Panel, setHeadings } from "../panel.js";
import { Camera } from "./camera.js";
import { Canvas, METRICS } from "./canvas.js";

const ZOOM_STEP: number = 1.4;
/** A graph opens at this scale, whatever must then be left out of view. */
const READABLE: number = 1;
const MARGIN: number = 16;
const PANS: Readonly<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -120 },
  ArrowDown: { x: 0, y: 120 },
  ArrowLeft: { x: -120, y: 0 },
  ArrowRight: { x: 120, y: 0 },
};

/** A block on one side. */
interface Spot {
  readonly canvas: Canvas;
  readonly block: DrawnBlock;
}

/**
 * A function's graph before and after a step, seen through one camera. It follows the changes from step to step until
 * it is moved by hand, and from then on stays with the block that it was left on.
 */
export class FlowPanel implements Panel {
  readonly followsSteps: boolean = true;
  private readonly element: HTMLElement = find("#flow");
  private readonly before = new Canvas(find("#before-flow"));
  private readonly after = new Canvas(find("#after-flow"));
  private readonly camera = new Camera([this.after.element, this.before.element], (byHand) => this.onMove(byHand));
  private functionId: number | undefined;
  private isHeld: boolean = false;
  /** Which of `changes()` was last gone to. */
  private changeAt: number = -1;

  constructor(private readonly lane: Lane) {
    onClick("#flow [name=in]", (): void => this.camera.magnify(ZOOM_STEP));
    onClick("#flow [name=out]", (): void => this.camera.magnify(1 / ZOOM_STEP));
    onClick("#flow [name=fit]", (): void => this.fit());
    onClick("#flow [name=next]", (): void => this.goToChange(this.changeAt + 1));
    onClick("#flow [name=previous]", (): void => this.goToChange(Math.max(this.changeAt, 0) - 1));
    window.addEventListener("keydown", (event): void => {
      const pan = PANS[event.key];
      if (!pan || !event.shiftKey || this.element.hidden || !isShortcut(event)) return;
      event.preventDefault();
      this.camera.pan(pan);
    });
    new ResizeObserver((): void => this.onMove(false)).observe(this.after.element);
  }

  /** For another module, whose ids mean other things. */
  reset(): void {
    this.functionId = undefined;
  }

  show(scene: Scene): void {
    const functionId = scene.functionId ?? this.functionFor(scene);
    this.lane.ask("drawFlow", [{ ...comparisonOf(scene), functionId }, METRICS], (sides): void => {
      // A closed panel has no size to place the view by, and is drawn again when it opens.
      if (this.element.hidden) return;
      const name = functionId === undefined ? "no function" : scene.run.functions.get(functionId);
      setHeadings(
        this.element,
        headingsOf(scene.step).map((heading): string => `${heading} · ${name}`),
      );
      this.render(sides, functionId);
    });
  }

  /** One that the step changed, and of those the one on show if possible. */
  private functionFor({ run, step }: Scene): number | undefined {
    const left = step.functions.filter(({ change }): boolean => change !== "removed");
    const changed = (left.length > 0 ? left : step.functions).map(({ id }): number => id);
    const all = [...run.functions.keys()];
    const candidates = changed.length > 0 ? all.filter((id): boolean => changed.includes(id)) : all;
    return candidates.find((id): boolean => id === this.functionId) ?? candidates[0];
  }

  private render([before, after]: [Side, Side], functionId: number | undefined): void {
    const [isFirst, isSame] = [this.functionId === undefined, this.functionId === functionId];
    const centre = centreOf(this.camera.view);
    const landmarks = isSame ? this.nearestFirst(this.after, centre) : [];
    this.functionId = functionId;
    this.isHeld &&= isSame;
    this.changeAt = -1;
    this.before.show(before);
    this.after.show(after);

    const boxes = new Map(this.after.drawing?.blocks.map(({ id, box }): [number, Box] => [id, box]));
    const landmark = landmarks.find(({ id }): boolean => boxes.has(id));
    if (landmark) {
      const move = offset(landmark.box, boxes.get(landmark.id) as Box);
      this.align(this.after, centreOf(boxes.get(landmark.id) as Box));
      this.camera.centreOn({ x: centre.x + move.x, y: centre.y + move.y });
      const isInView = ({ canvas, block }: Spot): boolean => overlap(canvas.boxOf(block), this.camera.view);
      const changes = this.changes();
      if (this.isHeld || changes.length === 0 || changes.some(isInView)) return;
    }
    const [first] = [...this.changes(), ...this.spots(this.after), ...this.spots(this.before)];
    if (!first) return;
    this.changeAt = 0;
    this.focus(first, isFirst ? READABLE : undefined);
  }

  private onMove(byHand: boolean): void {
    this.isHeld ||= byHand;
    const { transform, view } = this.camera;
    for (const canvas of [this.before, this.after]) canvas.look(transform, view);
  }

  private spots(canvas: Canvas): Spot[] {
    return canvas.drawing?.blocks.map((block): Spot => ({ canvas, block })) ?? [];
  }

  /** The blocks that differ or are new, then those that went. */
  private changes(): Spot[] {
    return [
      ...this.spots(this.after).filter(({ block }): boolean => block.state !== "same"),
      ...this.spots(this.before).filter(({ block }): boolean => block.state === "alone"),
    ];
  }

  /** `point` is in the canvas's own drawing. */
  private nearestFirst({ drawing }: Canvas, point: Point): DrawnBlock[] {
    const distance = ({ box }: DrawnBlock): number => Math.hypot(centreOf(box).x - point.x, centreOf(box).y - point.y);
    return drawing?.blocks.toSorted((a, b): number => distance(a) - distance(b)) ?? [];
  }

  /** Shifts the first side so that, of the blocks that both have, the one nearest a point has one place on both. */
  private align(canvas: Canvas, point: Point): void {
    const shared = this.nearestFirst(canvas, point).find(({ state }): boolean => state !== "alone");
    const [old, now] = [this.before, this.after].map(({ drawing }) =>
      drawing?.blocks.find(({ id }) => id === shared?.id),
    );
    this.before.shift = old && now ? offset(old.box, now.box) : { x: 0, y: 0 };
  }

  private whole(): Box {
    const sizes = [this.before.drawing ?? [], this.after.drawing ?? []].flat();
    const width = Math.max(0, ...sizes.map((size): number => size.width)) + 2 * MARGIN;
    const height = Math.max(0, ...sizes.map((size): number => size.height)) + 2 * MARGIN;
    return { x: ((this.after.drawing?.width ?? width - 2 * MARGIN) - width) / 2, y: -MARGIN, width, height };
  }

  private focus({ canvas, block }: Spot, scale: number = this.camera.transform.k): void {
    this.align(canvas, centreOf(block.box));
    const { x, y } = centreOf(canvas.boxOf(block));
    // Nothing lies above the first block, so none of the view is spent there.
    const top = Math.min(0, this.before.shift.y) - MARGIN;
    const halfHeight = (this.camera.view.height * this.camera.transform.k) / scale / 2;
    this.camera.centreOn({ x, y: Math.max(y, top + halfHeight) }, scale);
  }

  private goToChange(index: number): void {
    const changes = this.changes();
    if (changes.length === 0) return;
    this.changeAt = (index + changes.length) % changes.length;
    this.isHeld = false;
    this.focus(changes[this.changeAt] as Spot, Math.max(this.camera.transform.k, READABLE));
  }

  private fit(): void {
    const whole = this.whole();
    this.align(this.after, { x: centreOf(whole).x, y: 0 });
    this.camera.centreOn(centreOf(whole), Math.min(READABLE, this.camera.scaleFor(whole)), true);
  }
}

/** From the middle of one box's top to that of another's. */
function offset(from: Box, to: Box): Point {
  return { x: centreOf(to).x - centreOf(from).x, y: to.y - from.y };
}
