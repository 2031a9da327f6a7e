/** A tile for each demo scene. */
import { scenes } from '../scenes/index.ts';
import { element, on } from './page.ts';

/** The scenes that have a thumbnail, which the build lists. */
declare const THUMBNAILS: readonly string[];

const gallery = element<HTMLDialogElement>('gallery');
const make = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  values: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] => Object.assign(document.createElement(tag), values);

export function fillGallery(current: () => string | undefined, choose: (scene: string) => void): void {
  const tiles = Object.entries(scenes).map(([name, { about }]) => {
    const tile = make('button', { value: name, onclick: () => (gallery.close(), choose(name)) });
    tile.append(
      THUMBNAILS.includes(name) ? make('img', { loading: 'lazy', alt: '', src: `thumbnails/${name}.jpg` }) : make('i'),
      make('b', { textContent: name }),
      make('small', { textContent: about }),
    );
    return tile;
  });
  element('tiles').append(...tiles);
  on('browse', 'click', () => {
    for (const tile of tiles) tile.ariaCurrent = String(tile.value === current());
    gallery.showModal();
    tiles.find(({ value }) => value === current())?.focus();
  });
}
