/** Gathers what keyboard, mouse and fingers ask for. */

/** Since it was last taken. Drags are in heights of the picture. */
export interface Gestures {
  readonly look: [number, number];
  /** To the right, up and back, along the camera's own axes. */
  readonly push: [number, number, number];
}

/** Pixels that a drag must go before it holds a key. */
const DEAD_ZONE = 14;

/** Whether a key press is for a control, a dialog or the browser. A slider or a list keeps only the arrows. */
export function taken({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const keepers = code.startsWith('Arrow') ? 'dialog, input, select, aside' : 'dialog, [type=text], [type=number]';
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(keepers) !== null);
}

export class Input {
  /** The codes of the keys that are down. */
  readonly keys = new Set<string>();
  /** In a scene that is played, a drag holds the arrow keys, like a stick. */
  steering = false;
  private gestures: Gestures = { look: [0, 0], push: [0, 0, 0] };
  private readonly pointers = new Map<number, { first: PointerEvent; last: PointerEvent }>();

  constructor(private readonly canvas: HTMLCanvasElement) {
    addEventListener('keydown', (event) => {
      if (taken(event)) return;
      this.keys.add(event.code);
      // A list would jump to the option that starts with this letter.
      if (event.code.startsWith('Key')) event.preventDefault();
    });
    addEventListener('keyup', (event) => this.keys.delete(event.code));
    addEventListener('blur', () => this.keys.clear());
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', ({ deltaY }) => (this.gestures.push[2] += deltaY / 1000), { passive: true });
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, { first: event, last: event });
    });
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('lostpointercapture', ({ pointerId }) => {
      this.pointers.delete(pointerId);
      this.lean(0, 0);
    });
  }

  take(): Gestures {
    const { gestures } = this;
    this.gestures = { look: [0, 0], push: [0, 0, 0] };
    return gestures;
  }

  private lean(x: number, y: number): void {
    const pushes = { ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y };
    for (const [key, push] of Object.entries(pushes)) this.keys[push > DEAD_ZONE ? 'add' : 'delete'](key);
  }

  private move(event: PointerEvent): void {
    const pointer = this.pointers.get(event.pointerId);
    if (!pointer) return;
    const { first, last } = pointer;
    pointer.last = event;
    if (this.steering) return this.lean(event.x - first.x, event.y - first.y);
    const { look, push } = this.gestures;
    const height = this.canvas.clientHeight;
    const [x, y] = [(event.x - last.x) / height, (event.y - last.y) / height];
    const other = [...this.pointers.values()].find((held) => held !== pointer)?.last;
    if (!other && first.button === 0) {
      look[0] += x;
      look[1] += y;
      return;
    }
    push[0] -= x / this.pointers.size;
    push[1] += y / this.pointers.size;
    const apart = (finger: PointerEvent): number => (other ? Math.hypot(finger.x - other.x, finger.y - other.y) : 0);
    push[2] -= (2 * (apart(event) - apart(last))) / height;
  }
}
