// A frame in which a picture is dragged, and zoomed by wheel, pinch or keys.
import { make } from "../core/dom";

interface Camera {
  x: number;
  y: number;
  scale: number;
}

/** A pointer that has moved less than this has clicked. */
const slack = 5;
const margin = 12;

export class PanZoom {
  readonly element: HTMLElement;
  camera: Camera = { x: 0, y: 0, scale: 1 };
  private pointers = new Map<number, PointerEvent>();
  private travelled = 0;

  constructor(
    private picture: SVGSVGElement,
    onTap: (target: Element) => void,
  ) {
    const label = "Graph. Drag or Shift+arrows to pan, plus and minus to zoom.";
    this.element = make("div.canvas", { tabIndex: 0, role: "group", ariaLabel: label }, picture);
    this.element.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    this.element.onkeydown = (event) => this.onKey(event);
    this.element.onpointerdown = (event) => {
      this.pointers.set(event.pointerId, event);
      this.travelled = 0;
    };
    this.element.onpointermove = (event) => this.onMove(event);
    const onRelease = (event: PointerEvent) => {
      const pressed = this.pointers.delete(event.pointerId);
      if (pressed && event.type === "pointerup" && this.travelled < slack) onTap(event.target as Element);
    };
    for (const type of ["pointerup", "pointercancel", "pointerleave"] as const) {
      this.element.addEventListener(type, onRelease);
    }
  }

  look(camera: Camera): void {
    this.camera = camera;
    this.picture.style.transform = `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale})`;
  }

  /** The camera by the point in the middle of the frame, which means the same in a frame of any size. */
  get middle(): Camera {
    const [{ x, y, scale }, { clientWidth, clientHeight }] = [this.camera, this.element];
    return { x: (clientWidth / 2 - x) / scale, y: (clientHeight / 2 - y) / scale, scale };
  }

  set middle({ x, y, scale }: Camera) {
    const { clientWidth, clientHeight } = this.element;
    this.look({ x: clientWidth / 2 - x * scale, y: clientHeight / 2 - y * scale, scale });
  }

  /** Fills the frame with part of the picture or, at a scale of no less than `smallest`, with its top left corner. */
  fit(part: Element = this.picture, smallest = 0): void {
    this.look({ x: 0, y: 0, scale: 1 });
    const [box, frame] = [part.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const whole = this.picture.getBoundingClientRect();
    const scale = Math.max(
      Math.min((frame.width - 2 * margin) / box.width, (frame.height - 2 * margin) / box.height, 1.25),
      smallest,
    );
    const centred = (room: number, size: number) => Math.max((room - size * scale) / 2, margin);
    const x = centred(frame.width, box.width) - (box.left - frame.left) * scale;
    const y = centred(frame.height, box.height) - (box.top - frame.top) * scale;
    // No room is left empty above the picture while some of it is out of sight below.
    this.look({ x, y: Math.min(y, centred(frame.height, whole.height)), scale });
  }

  /** Brings part of the picture into the frame. */
  show(part: Element): void {
    const [box, frame] = [part.getBoundingClientRect(), this.element.getBoundingClientRect()];
    if (box.left < frame.right && box.right > frame.left && box.top < frame.bottom && box.bottom > frame.top) return;
    this.pan(
      (frame.left + frame.right - box.left - box.right) / 2,
      (frame.top + frame.bottom - box.top - box.bottom) / 2,
    );
  }

  zoom(factor: number, about?: { clientX: number; clientY: number }): void {
    const frame = this.element.getBoundingClientRect();
    const [cx, cy] = about
      ? [about.clientX - frame.left, about.clientY - frame.top]
      : [frame.width / 2, frame.height / 2];
    const { x, y, scale } = this.camera;
    const growth = Math.min(Math.max(scale * factor, 0.02), 4) / scale;
    this.look({ x: cx - (cx - x) * growth, y: cy - (cy - y) * growth, scale: scale * growth });
  }

  private pan(dx: number, dy: number): void {
    this.look({ ...this.camera, x: this.camera.x + dx, y: this.camera.y + dy });
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), event);
  }

  private onMove(event: PointerEvent): void {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const distance = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (other) this.zoom(distance(event, other) / Math.max(distance(last, other), 1), other);
    else this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    this.travelled += distance(event, last);
    this.pointers.set(event.pointerId, event);
  }

  private onKey(event: KeyboardEvent): void {
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    const [dx, dy] =
      { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key] ?? [];
    if (factor) this.zoom(factor);
    else if (event.shiftKey && dx !== undefined && dy !== undefined) this.pan(dx, dy);
    else return;
    event.preventDefault();
  }
}
