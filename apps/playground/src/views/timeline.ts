import type { Run } from "../engine/run.js";
import type { FunctionChange, Step } from "../engine/steps.js";
import { action, find } from "./dom.js";
import { type Scene, titleOf, touches } from "./scene.js";
import { StepList } from "./step-list.js";

/** A step in terms that carry over to another run. */
interface Bookmark {
  readonly position: number;
  readonly title?: string;
  readonly functions?: string;
}

const LIST_MOVES: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };
const MOST_NAMED: number = 20;

/** The choice of a step and a function. Position 0 is the whole run, and position N its Nth step. */
export class Timeline {
  position: number = 0;
  private readonly list = new StepList((position): void => this.moveTo(position));
  private readonly previous: HTMLButtonElement = find("#previous");
  private readonly next: HTMLButtonElement = find("#next");
  private readonly chooser: HTMLSelectElement = find("#function");
  private run: Run | undefined;
  /** What was last chosen by hand, so that a setting and its reverse lead back to it. */
  private bookmark: Bookmark = { position: 0 };
  private followedName: string | undefined;
  private functionId: number | undefined;

  constructor(private readonly onMove: () => void) {
    this.previous.addEventListener("click", (): void => this.moveBy(-1));
    this.next.addEventListener("click", (): void => this.moveBy(1));
    this.chooser.addEventListener("change", (): void => this.follow(Number(this.chooser.value) || undefined));
    find("#steps").addEventListener("keydown", (event): void => {
      const move = LIST_MOVES[event.key];
      if (!move || event.shiftKey) return;
      event.preventDefault();
      this.moveBy(move);
    });
  }

  get scene(): Scene | undefined {
    const { run, functionId } = this;
    return run && { run, step: run.steps[this.position] ?? run.steps[0], functionId };
  }

  /** For another module, whose run will open at this position. */
  reset(position: number): void {
    this.position = position;
    this.bookmark = { position };
    this.followedName = undefined;
    this.run = undefined;
  }

  show(run: Run): void {
    this.run = run;
    const namesakes = [...run.functions.keys()].filter((id): boolean => run.functions.get(id) === this.followedName);
    this.functionId = namesakes.find((id): boolean => id === this.functionId) ?? namesakes[0];
    const options = Array.from(run.functions, ([id, name]): HTMLOptionElement => new Option(name, String(id)));
    this.chooser.replaceChildren(new Option("All functions", ""), ...options);
    this.list.show(run);
    this.select(run, nearestTo(this.bookmark, run));
  }

  private follow(functionId: number | undefined): void {
    this.functionId = functionId;
    this.followedName = functionId === undefined ? undefined : this.run?.functions.get(functionId);
    this.moveTo(this.position);
  }

  /** The positions of the steps that change the function that is followed, and that of the whole run. */
  private relevant(): number[] {
    const { functionId, run } = this;
    const isRelevant = (step: Step, at: number): boolean => at === 0 || !functionId || touches(step, functionId);
    return run?.steps.flatMap((step, at): number | [] => (isRelevant(step, at) ? at : [])) ?? [];
  }

  private moveBy(count: number): void {
    const ahead = this.relevant().filter((at): boolean => Math.sign(at - this.position) === Math.sign(count));
    const position = (count > 0 ? ahead : ahead.reverse()).slice(0, Math.abs(count)).at(-1);
    if (position !== undefined) this.moveTo(position);
  }

  private moveTo(position: number): void {
    if (!this.run) return;
    this.bookmark = bookmarkOf(this.run, position);
    this.select(this.run, position);
    this.onMove();
  }

  private select(run: Run, position: number): void {
    this.position = position;
    const relevant = this.relevant();
    this.list.select(position, relevant);
    this.chooser.value = String(this.functionId ?? "");
    this.previous.disabled = position === 0;
    this.next.disabled = position >= (relevant.at(-1) as number);
    find("#position").textContent = position === 0 ? "All passes" : `Step ${position} of ${run.steps.length - 1}`;
    const named = (run.steps[position] as Step).functions;
    const button = ({ id, change }: FunctionChange): HTMLElement => {
      const element = action(run.functions.get(id) as string, (): void => this.follow(id));
      element.classList.add(change);
      element.title = `Follow this function, which was ${change}`;
      return element;
    };
    find("#touched").replaceChildren(
      named.length > 0 ? "Changed" : "No function changed",
      ...named.slice(0, MOST_NAMED).map(button),
      named.length > MOST_NAMED ? `and ${named.length - MOST_NAMED} more` : "",
    );
  }
}

function bookmarkOf(run: Run, position: number): Bookmark {
  const step = run.steps[position] as Step;
  return { position, title: titleOf(step), functions: step.functions.map(({ id }) => run.functions.get(id)).join() };
}

/** The nearest step of the same pass on the same functions, else of the same pass, else of any. */
function nearestTo({ position, title, functions }: Bookmark, run: Run): number {
  const all = run.steps.map((_, at): Bookmark => bookmarkOf(run, at));
  const unlikeness = (each: Bookmark): number => (each.title !== title ? 2 : Number(each.functions !== functions));
  const distance = (each: Bookmark): number => Math.abs(each.position - position);
  return (all.sort((a, b): number => unlikeness(a) - unlikeness(b) || distance(a) - distance(b))[0] as Bookmark)
    .position;
}
