import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomBehavior, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { type Box, centreOf, type Point } from "../../engine/graph/geometry.js";

const [LEAST_SCALE, MOST_SCALE] = [0.01, 3];

/** One view for several elements of the same size. A drag, the wheel or a pinch on any of them moves it. */
export class Camera {
  transform: ZoomTransform = zoomIdentity;
  private readonly zoom: ZoomBehavior<SVGSVGElement, unknown> = zoom<SVGSVGElement, unknown>();

  constructor(
    private readonly elements: readonly [SVGSVGElement, ...SVGSVGElement[]],
    private readonly onMove: (byHand: boolean) => void,
  ) {
    this.zoom.scaleExtent([LEAST_SCALE, MOST_SCALE]);
    this.zoom.on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>): void => {
      this.set(transform, true);
    });
    for (const element of elements) select(element).call(this.zoom);
  }

  /** What is on screen. */
  get view(): Box {
    const { k, x, y } = this.transform;
    const { clientWidth, clientHeight } = this.elements[0];
    return { x: -x / k, y: -y / k, width: clientWidth / k, height: clientHeight / k };
  }

  /** The scale at which a box would just fit. */
  scaleFor({ width, height }: Box): number {
    const { view, transform } = this;
    return transform.k * Math.min(view.width / width, view.height / height);
  }

  centreOn({ x, y }: Point, scale: number = this.transform.k, byHand: boolean = false): void {
    const { clientWidth, clientHeight } = this.elements[0];
    const k = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, scale));
    this.set(zoomIdentity.translate(clientWidth / 2 - k * x, clientHeight / 2 - k * y).scale(k), byHand);
  }

  /** By pixels on the screen. */
  pan({ x, y }: Point): void {
    this.set(this.transform.translate(-x / this.transform.k, -y / this.transform.k), true);
  }

  magnify(factor: number): void {
    this.centreOn(centreOf(this.view), this.transform.k * factor, true);
  }

  private set(transform: ZoomTransform, byHand: boolean): void {
    this.transform = transform;
    // d3 keeps a transform on each element, from which its next gesture starts.
    for (const element of this.elements) select(element).property("__zoom", transform);
    this.onMove(byHand);
  }
}
