/** The page's elements, and the ways that it tells and hands things to the user. */

export const element = <Kind extends HTMLElement = HTMLElement>(id: string): Kind =>
  document.getElementById(id) as Kind;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const message = element('message');
let fading: number | undefined;
message.addEventListener('click', () => say(''));
addEventListener('keydown', ({ code }) => code === 'Escape' && say(''));

/** A note, which stays for about as long as it takes to read. */
export function say(text: string): void {
  clearTimeout(fading);
  Object.assign(message, { textContent: text, className: 'glass' });
  fading = window.setTimeout(() => (message.textContent = ''), 2000 + 45 * text.length);
}

/** An error, which stays until a click on it, Escape, or something else is said. */
export function complain(error: unknown): void {
  clearTimeout(fading);
  Object.assign(message, { textContent: messageOf(error), className: 'glass error' });
}

/** A hint gives way to an error. */
export function hint(text: string): void {
  if (!message.classList.contains('error')) say(text);
}

/** Shows a step of loading, and resolves once the page has been painted with it. No step ends the loading. */
export async function showStep(step?: { readonly text: string; readonly done: number }): Promise<void> {
  element('loading').hidden = !step;
  if (!step) return;
  element('step').textContent = step.text;
  element<HTMLProgressElement>('progress').value = step.done;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}

export function download(name: string, json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Handles an element's event, and shows any failure. */
export function on(id: string, event: string, action: () => unknown): void {
  element(id).addEventListener(event, () => void (async () => action())().catch(complain));
}

/** Adds options to a `select`, and handles a choice. */
export function choices<Value extends string>(
  id: string,
  values: readonly Value[],
  choose: (value: Value) => unknown,
): void {
  const select = element<HTMLSelectElement>(id);
  select.append(...values.map((value) => new Option(value)));
  on(id, 'change', () => choose(select.value as Value));
}
