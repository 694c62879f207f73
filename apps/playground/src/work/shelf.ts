import { isBlank, UNTITLED, type Work } from "./work.js";

const MOST_EARLIER: number = 8;

/** The open module, and those that it replaced. */
export class Shelf {
  current: Work;
  /** The newest is last. */
  earlier: readonly Work[];

  constructor(works: readonly Work[]) {
    this.current = works.at(-1) ?? UNTITLED;
    this.earlier = works.slice(0, -1);
  }

  /** An example is kept only until the next replacement, so that browsing them pushes out nobody's own work. */
  replace(work: Work): void {
    const kept = [...this.earlier.filter(({ origin }): boolean => origin !== "example"), this.current];
    if (!isSame(work, this.current))
      this.earlier = kept.filter((each): boolean => !isBlank(each) && !isSame(each, work)).slice(-MOST_EARLIER);
    this.current = work;
  }

  change(changes: Partial<Work>): void {
    this.current = { ...this.current, ...changes };
  }

  /** Text that takes the place of all there was is another module: a new one, or the one that an undo brings back. */
  edit(text: string, replacesAll: boolean): void {
    if (replacesAll) {
      const known = [...this.earlier, this.current].findLast((work): boolean => text !== "" && work.text === text);
      this.replace(known ?? { ...UNTITLED, text });
    } else this.change({ text, binary: undefined, origin: "edited" });
  }
}

function isSame(left: Work, right: Work): boolean {
  if (left.name !== right.name) return false;
  if (!left.binary || !right.binary) return left.text === right.text && left.binary === right.binary;
  return left.binary.length === right.binary.length && left.binary.every((byte, at) => byte === right.binary?.[at]);
}
