/** The names of the published WGSL. They come in order, so the first use of each is shipped as a mark that compresses well. */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** No word of WGSL is this short and has a capital, and none is a letter and a digit. */
export const globalName = (i: number): string =>
  LETTERS[i % 26].toUpperCase() + (i < 26 ? '' : Math.floor(i / 26 - 1).toString(36));
export const localName = (i: number): string => LETTERS[i % 26] + (i < 26 ? '' : Math.floor(i / 26 - 1));

/** The control character that stands for one of the commonest words. JavaScript needs no escape for it. */
export const wordMark = (i: number): string => String.fromCharCode(i < 6 ? 1 + i : 8 + i);

/** Undoes `packNames`, and gives a declaration for each line. */
export function unpackNames([text, ...words]: readonly string[]): string[] {
  let [local, global, member] = [0, 0, 0];
  return words
    .reduce((whole, word, i) => whole.replaceAll(wordMark(i), word), text)
    .replace(/[#$?\n]/g, (mark) => {
      if (mark !== '\n') return mark === '#' ? localName(local++) : globalName(mark === '$' ? global++ : member++);
      local = 0;
      return mark;
    })
    .split('\n');
}
