// Elements. Text from a rule file only ever becomes a text node or an attribute.

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | boolean | undefined>;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  fill(made, ...children);
  return made;
}

/** `key` tells it from other buttons, so that it can keep the focus when it is made again. */
export function button(
  key: string,
  press: () => void,
  attributes: Attributes,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", { type: "button", "data-key": key, ...attributes }, ...children);
  made.addEventListener("click", press);
  return made;
}

/** A copy of markup that gamec wrote, once for each language. */
export function template(id: string): Node | undefined {
  return document.querySelector<HTMLTemplateElement>(`template#${id}`)?.content.cloneNode(true);
}

/** A picture that the runtime drew, and in which it has escaped all text. */
export function picture(svg: string): Element {
  const drawn = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  drawn.setAttribute("aria-hidden", "true");
  return drawn;
}

/** Runs something that makes elements again, and gives the focus to the like of the one that had it. */
export function keepingFocus(redraw: () => void, otherwise: () => void): void {
  const before = document.activeElement;
  redraw();
  if (!(before instanceof HTMLElement) || before === document.body) return;
  if (before.isConnected && before.offsetParent !== null) return;
  const like = [...document.querySelectorAll<HTMLElement>("[data-key]:enabled")].find(
    (other) => other.dataset.key === before.dataset.key,
  );
  if (like) like.focus({ preventScroll: true });
  else otherwise();
}

export function showDialog(name: string, closing: string, ...children: Child[]): HTMLDialogElement {
  const close = button("close", () => dialog.close(), { class: "close" }, closing);
  const dialog = element("dialog", { "aria-label": name }, close, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
