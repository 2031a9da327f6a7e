/** A model's URL, as a scene file has it and as the world has it. The world's is relative to the page or the working folder. */
import { TidelightError } from '../../../engine/errors.ts';

export interface SceneFile {
  /** The scene file's own URL or path, which its models' are relative to. By default, it lies in the page's or the working folder. */
  readonly source?: string | URL;
}

const isAbsolute = (url: string): boolean => /^([a-z][a-z+.-]*:|[/\\])/i.test(url);

function stepsOf(url: string): string[] {
  const steps: string[] = [];
  for (const step of url.split(/[/\\]/)) {
    if (step === '..' && steps.at(-1) && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps;
}

const folderOf = (source: string | URL): string[] => stepsOf(String(source).replace(/\?.*/, '')).slice(0, -1);

export function fromFile(source: string | URL | undefined, url: string): string {
  if (source === undefined) return url;
  if (/^https?:/i.test(String(source))) return new URL(url, source).href;
  return isAbsolute(url) ? url : stepsOf([...folderOf(source), url].join('/')).join('/');
}

export function intoFile(source: string | URL | undefined, url: string): string {
  if (source === undefined) return url;
  const [folder, steps] = [folderOf(source), stepsOf(url)];
  let shared = 0;
  while (shared < folder.length && folder[shared] === steps[shared]) shared++;
  if (isAbsolute(url) && (shared === 0 || shared < folder.length)) return url;
  if (isAbsolute(url) !== isAbsolute(String(source)) || folder.slice(shared).includes('..'))
    throw new TidelightError(`There is no way from ${String(source)} to ${url}: name both from the same folder.`);
  return [...folder.slice(shared).map(() => '..'), ...steps.slice(shared)].join('/');
}
