import { Lane } from "../engine/lane.js";
import { find } from "../views/dom.js";
import type { Scene } from "../views/scene.js";
import { complain } from "../views/status.js";
import type { Settings } from "../work/work.js";
import { ChangesPanel } from "./changes.js";
import { CheckPanel } from "./check.js";
import { FlowPanel } from "./flow/flow.js";
import type { Panel } from "./panel.js";
import { PicturePanel } from "./picture.js";
import { RulesPanel } from "./rules.js";
import { SourcePanel } from "./source.js";

/** The panels that show a run, by their tabs. */
export class Panels {
  private readonly lane = new Lane(find("main"), complain);
  private readonly flow = new FlowPanel(this.lane);
  private readonly byTab: Readonly<Record<string, Panel>>;

  constructor(change: (settings: Partial<Settings>) => void) {
    this.byTab = {
      changes: new ChangesPanel(this.lane),
      flow: this.flow,
      source: new SourcePanel(this.lane),
      rules: new RulesPanel(change),
      check: new CheckPanel(),
      picture: new PicturePanel(),
    };
  }

  followsSteps(tab: string): boolean {
    return this.byTab[tab]?.followsSteps ?? false;
  }

  show(tab: string, scene: Scene | undefined): void {
    find("#stepper").classList.toggle("away", !this.followsSteps(tab));
    if (scene) this.byTab[tab]?.show(scene);
  }

  /** For another module. */
  reset(): void {
    this.lane.abandon();
    this.flow.reset();
  }
}
