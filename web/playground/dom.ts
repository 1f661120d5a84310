/** Finds the page's element with this id, and checks that it is of the expected kind. */
export function byId<Kind extends Element>(id: string, kind: abstract new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} called "${id}".`);
  return element;
}

export function setText(id: string, text: string): void {
  const element = byId(id, Element);
  if (element.textContent !== text) element.textContent = text;
}

export function onClick(id: string, act: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", act);
}

export type Attributes = Record<string, string | number>;

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

export function svg(tag: string, attributes: Attributes, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.textContent = text;
  return element;
}

/** Each arrow key stands for a direction, with y up. */
export const arrowKeys: Partial<Record<string, { x: number; y: number }>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hideProblem(): void {
  byId("problem", HTMLElement).hidden = true;
}

export function showProblem(message: string): void {
  byId("dismiss", HTMLElement).onclick = hideProblem;
  byId("problem", HTMLElement).hidden = false;
  setText("problem-text", message);
}
