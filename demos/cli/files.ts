/** The command line's reading and writing, which fail in one sentence. */
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { TidelightError } from 'tidelight';

const failure = (action: string, path: string, cause: unknown): TidelightError =>
  new TidelightError(`Cannot ${action} ${path} (${(cause as NodeJS.ErrnoException).code}).`, { cause });

export const readText = (path: string): Promise<string> =>
  readFile(path, 'utf8').catch((cause: unknown) => Promise.reject(failure('read', path, cause)));

/** The file appears whole or not at all. */
export async function writeWhole(path: string, contents: Uint8Array | string): Promise<void> {
  const draft = `${path}.${process.pid}.part`;
  try {
    await writeFile(draft, contents);
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw failure('write', path, cause);
  }
}
