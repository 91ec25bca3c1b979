export function element<T extends HTMLElement = HTMLElement>(id: string, type?: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return found as T;
}

export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

let hiding = 0;

export function tell(text: string, bad = false): void {
  const message = element('message');
  message.textContent = text;
  message.classList.toggle('bad', bad);
  message.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (message.hidden = true), bad ? 10000 : 5000);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
