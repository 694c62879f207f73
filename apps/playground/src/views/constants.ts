import type { SpecConstant } from "@spirvana/ir";
import type { Work } from "../work/work.js";
import { find, html } from "./dom.js";

type Control = HTMLInputElement | HTMLSelectElement;

/** A control for each specialization constant. One that is left empty stays specializable. */
export class Constants {
  private readonly section: HTMLDetailsElement = find("#constants");
  private readonly list: HTMLElement = find("div", this.section);
  private shown: string = "";

  constructor(onChange: (values: Work["constants"]) => void) {
    // On a phone the steps need the room.
    this.section.open = getComputedStyle(find("#menu")).display === "none";
    this.list.addEventListener("change", (): void => {
      const values = this.controls().map(({ name, value }): [string, string] => [name, value.trim()]);
      onChange(Object.fromEntries(values.filter(([, value]): boolean => value !== "")));
    });
  }

  /** Leaves the controls as they are if the constants are, since one may be in use. */
  show(constants: readonly SpecConstant[], values: Work["constants"]): void {
    const wanted = JSON.stringify(constants);
    if (wanted !== this.shown) {
      const distinct = new Map(constants.map((each): [number, SpecConstant] => [each.specId, each]));
      this.list.replaceChildren(...Array.from(distinct.values(), row));
    }
    this.shown = wanted;
    this.section.hidden = constants.length === 0;
    for (const control of this.controls()) {
      if (control !== document.activeElement) control.value = values[control.name] ?? "";
    }
  }

  private controls(): Control[] {
    return [...this.list.querySelectorAll<Control>("[name]")];
  }
}

function row({ name, specId, scalar, defaultValue }: SpecConstant): HTMLElement {
  const open = `open (${defaultValue})`;
  const control =
    scalar === "bool"
      ? html("select", { name: specId }, new Option(open, ""), new Option("true"), new Option("false"))
      : html("input", { name: specId, type: "text", placeholder: open, autocomplete: "off", spellcheck: "false" });
  const title = `${scalar}, id ${specId}. A value fixes it, so that what it decides can fold away`;
  return html("label", { title }, html("span", {}, name || `Constant ${specId}`), control);
}
