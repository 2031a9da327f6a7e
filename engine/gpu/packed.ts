/** The names of the published WGSL. Most come in order, so the first use of each is shipped as a mark that compresses well. */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** No word of WGSL is this short and has a capital, and none is a letter and a digit. */
export const globalName = (i: number): string =>
  LETTERS[i % 26].toUpperCase() + (i < 26 ? '' : Math.floor(i / 26 - 1).toString(36));
export const localName = (i: number): string => LETTERS[i % 26] + (i < 26 ? '' : Math.floor(i / 26 - 1));

/** The control character that stands for one of the commonest words. */
export const wordMark = (i: number): string => String.fromCharCode(i < 9 ? 1 + i : 2 + i);

/** Undoes `pack`, and gives each shader's code by its number. */
export function unpack(text: string, words: readonly string[], runs: readonly number[][]): (shader: number) => string {
  let [local, global, member, binding] = [0, 0, 0, 0];
  const pieces = words
    .reduce((whole, word, i) => whole.replaceAll(wordMark(i), word), text)
    .replace(/[#$?\n]/g, (mark) => {
      if (mark !== '\n') return mark === '#' ? localName(local++) : globalName(mark === '$' ? global++ : member++);
      local = member = 0;
      return mark;
    })
    .replace(/(?<=binding\()['\d]+/g, (mark) => `${(binding = mark === "'" ? binding + 1 : Number(mark))}`)
    .split('\n');
  return (shader) => {
    let at = 0;
    return runs[shader].flatMap((run, i) => pieces.slice(at, (at += run)).filter(() => i % 2)).join('');
  };
}
