// What fingers, a mouse and the keyboard do on the map. One finger uses the tool, and two move and zoom.

import type { Place } from "../protocol";
import type { MapView } from "./map_view";

/** A press that strays less, in the page's pixels, is a tap. */
const TAP_SLACK = 6;
const KEY_STEP = 48;

const distance = (first: Place, second: Place): number => Math.hypot(first.x - second.x, first.y - second.y);
const between = (first: Place, second: Place): Place => ({ x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 });

/** In a page of another's, `isEmbedded` leaves the plain wheel to scroll that, and taps pick no cell. */
export function followGestures(view: MapView, isEmbedded: boolean): void {
  const { canvas, session } = view;
  const pointers = new Map<number, Place>();
  let mode: "undecided" | "stroke" | "pan" | "pinch" = "undecided";

  const usesTool = (): boolean => (session.state.controls?.tool ?? "move") !== "move";
  const stroke = (phase: "press" | "drag" | "release", place: Place): void =>
    session.tell({ order: "stroke", phase, ...place });
  const placeOf = (event: MouseEvent): Place => {
    const box = canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) * canvas.width) / box.width,
      y: ((event.clientY - box.top) * canvas.height) / box.height,
    };
  };
  const tap = (place: Place): void => {
    if (usesTool()) for (const phase of ["press", "release"] as const) stroke(phase, place);
    else if (!isEmbedded) session.tell({ order: "pin", ...place });
  };
  const point = (pointer: MapView["pointer"]): void => {
    view.pointer = pointer;
    view.redraw();
  };

  canvas.style.touchAction = "none";
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (mode === "stroke") stroke("release", placeOf(event));
    pointers.set(event.pointerId, placeOf(event));
    mode = pointers.size > 1 ? "pinch" : event.button === 0 ? "undecided" : "pan";
    // A finger may be the first of two, so its stroke waits until it moves.
    if (mode !== "undecided" || !usesTool() || event.pointerType === "touch") return;
    mode = "stroke";
    stroke("press", placeOf(event));
  };

  canvas.onpointermove = (event) => {
    const place = placeOf(event);
    if (event.pointerType !== "touch") point({ ...place, isKeyboard: false });
    const last = pointers.get(event.pointerId);
    if (!last) return;
    if (mode === "undecided") {
      if (distance(last, place) < TAP_SLACK * view.ratio) return;
      mode = usesTool() ? "stroke" : "pan";
      if (mode === "stroke") stroke("press", last);
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, place);
    if (mode === "stroke") return stroke("drag", place);
    if (!other) return view.move(place.x - last.x, place.y - last.y);
    const factor = Math.max(1, distance(place, other)) / Math.max(1, distance(last, other));
    view.move((place.x - last.x) / 2, (place.y - last.y) / 2, factor, between(last, other));
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    if (mode === "stroke") stroke("release", placeOf(event));
    if (mode === "pinch") view.zoom(1);
    if (mode === "undecided" && event.type === "pointerup") tap(placeOf(event));
    mode = "undecided";
  };
  canvas.onpointerleave = canvas.onblur = () => point(undefined);

  const onWheel = (event: WheelEvent): void => {
    if (isEmbedded && !event.ctrlKey) return;
    event.preventDefault();
    // A trackpad's pinch comes as small steps with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 40) * (event.ctrlKey ? 3 : 1);
    view.zoom(1.5 ** Math.max(-1, Math.min(1, -pixels / 100)), placeOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });

  canvas.onkeydown = (event) => {
    const step = event.shiftKey ? Math.max(1, session.state.camera?.zoom ?? 1) : KEY_STEP * view.ratio;
    const actions: Record<string, () => void> = {
      ArrowLeft: () => view.move(step, 0),
      ArrowRight: () => view.move(-step, 0),
      ArrowUp: () => view.move(0, step),
      ArrowDown: () => view.move(0, -step),
      "+": () => view.zoom(2),
      "=": () => view.zoom(2),
      "-": () => view.zoom(0.5),
      Enter: () => tap(view.middle),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    point({ ...view.middle, isKeyboard: true });
    action();
  };
}
