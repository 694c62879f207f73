import type { FloatMode } from "@spirvana/passes";
import { environments } from "@spirvana/validate/environments";
import type { Settings } from "../work/work.js";
import { find } from "./dom.js";

const DEFAULTS: Settings = { preset: "-O", float: "finite", strip: false, target: "spv1.6" };

/** The controls for what outlasts a module. */
export class SettingsForm {
  private readonly strip: HTMLInputElement = find("#strip");
  private readonly target: HTMLSelectElement = find("#target");

  constructor(onChange: () => void) {
    const names = environments().map(({ name }): string => name);
    this.target.append(...names.sort().map((name): HTMLOptionElement => new Option(name)));
    this.value = DEFAULTS;
    for (const element of [find("#settings"), this.target]) element.addEventListener("change", onChange);
  }

  get value(): Settings {
    const chosen = (name: string): string => find<HTMLInputElement>(`[name=${name}]:checked`).value;
    return {
      preset: chosen("preset") as Settings["preset"],
      float: chosen("float") as FloatMode,
      strip: this.strip.checked,
      target: this.target.value,
    };
  }

  set value({ preset, float, strip, target }: Settings) {
    for (const value of [preset, float]) find<HTMLInputElement>(`#settings [value="${value}"]`).checked = true;
    this.strip.checked = strip;
    this.target.value = target;
  }
}
