type Attributes = Readonly<Record<string, string | number>>;
/** A string becomes a text node, so nothing from a module is ever read as markup. */
type Child = Node | string;

function filled<E extends Element>(element: E, attributes: Attributes, children: readonly Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An element that index.html is known to have. */
export function find<E extends Element = HTMLElement>(selector: string, within: ParentNode = document): E {
  return within.querySelector(selector) as E;
}

export function figure(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A button that looks like a link. */
export function action(text: string, act: () => void): HTMLButtonElement {
  const button = html("button", { type: "button", class: "link" }, text);
  button.addEventListener("click", act);
  return button;
}

export function onClick(selector: string, act: () => void): void {
  find(selector).addEventListener("click", act);
}
