// The map on a canvas. The camera is the C++'s, in the worker. So that a drag never waits for that, the gestures which
// it has yet to follow are applied here, on top of its last word.

import type { Gesture, Piece, Place, WorldMap } from "../protocol";
import type { Session } from "../session";

/** A phone's pixels are finer than anyone can tell cells apart by, and each costs time. */
const MOST_PIXEL_RATIO = 2;
const LEAST_GRID_ZOOM = 10;

/** Gives the piece's image as something that can be drawn at any size. `scratch` is used if need be. */
export function drawable({ image }: Piece, scratch: HTMLCanvasElement): CanvasImageSource | undefined {
  if (!(image instanceof ImageData)) return image;
  if (scratch.width !== image.width || scratch.height !== image.height)
    Object.assign(scratch, { width: image.width, height: image.height });
  scratch.getContext("2d")!.putImageData(image, 0, 0);
  return scratch;
}

export class MapView {
  readonly canvas = document.createElement("canvas");

  /** Where the pointer is, or where the keyboard acts. */
  pointer?: Place & { isKeyboard: boolean };

  private readonly pen = this.canvas.getContext("2d", { alpha: false })!;
  private readonly scratches: HTMLCanvasElement[] = [];
  private map?: WorldMap;
  private images: (CanvasImageSource | undefined)[] = [];
  private pending: Gesture[] = [];
  private gestures = 0;
  private isDrawDue = false;

  constructor(
    readonly session: Session,
    chartColumns: number,
  ) {
    Object.assign(this.canvas, { tabIndex: 0, role: "application" });
    this.canvas.ariaLabel = "The map. Arrows move it, plus and minus zoom, and Enter uses the tool in the middle.";
    session.watch((changes) => {
      if (changes.map) this.take(changes.map);
      if (changes.map || changes.camera || changes.controls) this.redraw();
    });
    new ResizeObserver(() => {
      const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) =>
        Math.round(side * this.ratio),
      );
      if (!width || !height) return;
      Object.assign(this.canvas, { width, height });
      session.tell({ order: "viewport", width, height, chart: chartColumns });
      this.draw();
    }).observe(this.canvas);
  }

  /** The canvas's pixels to one of the page's. */
  get ratio(): number {
    return Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  }

  get middle(): Place {
    return { x: this.canvas.width / 2, y: this.canvas.height / 2 };
  }

  move(right: number, down: number, factor = 1, about = this.middle): void {
    const gesture = { gesture: ++this.gestures, factor, ...about, right, down };
    this.pending.push(gesture);
    this.session.tell({ order: "gesture", ...gesture });
    this.redraw();
  }

  zoom(factor: number, about = this.middle): void {
    this.session.tell({ order: "zoom", factor, ...about });
  }

  redraw(): void {
    if (!this.isDrawDue) requestAnimationFrame(() => this.draw());
    this.isDrawDue = true;
  }

  private take(map: WorldMap): void {
    for (const image of this.images) if (image instanceof ImageBitmap) image.close();
    this.map = map;
    this.images = map.pieces.map((piece, index) =>
      drawable(piece, (this.scratches[index] ??= document.createElement("canvas"))),
    );
  }

  private draw(): void {
    this.isDrawDue = false;
    const { camera, war, controls } = this.session.state;
    const { pen, canvas, map } = this;
    pen.fillStyle = "#05070c";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    if (!camera || !war || !controls || !map) return;

    let { x, y, zoom } = camera;
    this.pending = this.pending.filter(({ gesture }) => gesture > camera.gesture);
    for (const gesture of this.pending) {
      x = (x - gesture.x) * gesture.factor + gesture.x + gesture.right;
      y = (y - gesture.y) * gesture.factor + gesture.y + gesture.down;
      zoom *= gesture.factor;
    }
    [x, y] = [Math.round(x), Math.round(y)];

    // A torus is shown once, about the middle, however far it has been dragged.
    const [width, height] = [war.width * zoom, war.height * zoom];
    const wraps = war.edges === "wrap";
    const [left, top] = wraps
      ? [Math.round((canvas.width - width) / 2), Math.round((canvas.height - height) / 2)]
      : [x, y];
    pen.save();
    pen.beginPath();
    if (war.edges === "unbounded") pen.rect(0, 0, canvas.width, canvas.height);
    else pen.rect(left, top, width, height);
    pen.clip();
    pen.fillStyle = controls.background;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingEnabled = zoom < 1;
    const copies = (origin: number, first: number, period: number): number[] => {
      const before = origin + period * Math.floor((first - origin) / period);
      return wraps ? [before, before + period] : [origin];
    };
    map.pieces.forEach(({ cells }, index) => {
      const image = this.images[index];
      if (!image) return;
      for (const originY of copies(y, top, height)) {
        for (const originX of copies(x, left, width)) {
          const [first, upper] = [Math.round(originX + cells[0] * zoom), Math.round(originY + cells[1] * zoom)];
          const [end, lower] = [
            Math.round(originX + (cells[0] + cells[2]) * zoom),
            Math.round(originY + (cells[1] + cells[3]) * zoom),
          ];
          const isSeen = end > 0 && lower > 0 && first < canvas.width && upper < canvas.height;
          if (isSeen) pen.drawImage(image, first, upper, end - first, lower - upper);
        }
      }
    });
    if (zoom >= LEAST_GRID_ZOOM) this.drawGrid(x, y, zoom, controls.background);
    pen.restore();

    const outline = (trace: () => void): void => {
      for (const [strokeStyle, lineWidth] of [
        ["#000", 3.5],
        ["#fff", 1.5],
      ] as const) {
        Object.assign(pen, { strokeStyle, lineWidth: lineWidth * this.ratio }).beginPath();
        trace();
        pen.stroke();
      }
    };
    const { pinned } = camera;
    const side = Math.max(zoom, 8 * this.ratio);
    if (pinned)
      outline(() =>
        pen.rect(x + (pinned[0] + 0.5) * zoom - side / 2, y + (pinned[1] + 0.5) * zoom - side / 2, side, side),
      );
    const { pointer } = this;
    const radius = Math.max(4 * this.ratio, controls.tool === "move" ? 0 : (controls.brush * zoom) / 2);
    if (pointer && (pointer.isKeyboard || controls.tool !== "move"))
      outline(() => pen.arc(pointer.x, pointer.y, radius, 0, 2 * Math.PI));
  }

  private drawGrid(x: number, y: number, zoom: number, background: string): void {
    const { pen, canvas } = this;
    for (const colour of [background, "#8882"]) {
      pen.fillStyle = colour;
      for (let line = x % zoom; line < canvas.width; line += zoom) pen.fillRect(Math.round(line), 0, 1, canvas.height);
      for (let line = y % zoom; line < canvas.height; line += zoom) pen.fillRect(0, Math.round(line), canvas.width, 1);
    }
  }
}
