// What the keyboard, the clipboard and dropped files do anywhere on the page, and the dialog that lists it.

import type { JSX } from "preact";
import { isLink, openFiles } from "../opening";
import type { Order } from "../protocol";
import { messageOf, type Session } from "../session";
import { Dialog, newSeed, type WithSession } from "./controls";
import type { Shower } from "./page";

const SHORTCUTS: [key: string, meaning: string, order: (session: Session) => Order][] = [
  ["Space", "Play or pause", (session) => ({ order: "run", running: !session.state.controls?.running })],
  [".", "Step", () => ({ order: "step" })],
  [",", "Step back", () => ({ order: "step_back" })],
  ["M", "Move", () => ({ order: "tool", tool: "move" })],
  ["P", "Place", () => ({ order: "tool", tool: "place" })],
  ["E", "Erase", () => ({ order: "tool", tool: "erase" })],
  ["B", "Wall", () => ({ order: "tool", tool: "wall" })],
  ["R", "Randomise", () => ({ order: "randomise", seed: newSeed() })],
  ["F", "Fit", () => ({ order: "fit" })],
  ["N", "Find a front", () => ({ order: "find_front" })],
  ["Ctrl+Z", "Undo", () => ({ order: "undo" })],
  ["Ctrl+Y", "Redo", () => ({ order: "redo" })],
  ["Escape", "Stop waiting, or stop explaining", (session) => ({ order: session.state.task ? "cancel" : "escape" })],
];

function nameOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (!event.ctrlKey && !event.metaKey) return key;
  return key === "Z" && event.shiftKey ? "Ctrl+Y" : `Ctrl+${key}`;
}

const isIn = (event: Event, selector: string): boolean =>
  event.target instanceof Element && event.target.closest(selector) !== null;

/** A link goes through the address, so that Back returns to the war before it. */
export function openText(session: Session, text: string): void {
  if (isLink(text)) location.hash = text.slice(text.indexOf("#warlife=")).replace(/\s/g, "");
  else session.tell({ order: "open", text });
}

export function followShortcuts(session: Session, show: Shower): void {
  const isForWar = (event: Event): boolean => !session.state.duel && !isIn(event, "input[type=text], textarea, dialog");
  const open = (event: Event, data: DataTransfer | null): void => {
    if (!data || !(isForWar(event) || isLink(data.getData("text/plain")))) return;
    event.preventDefault();
    if (data.files.length > 0) openFiles(session, [...data.files]).catch((error) => session.notify(messageOf(error)));
    else openText(session, data.getData("text/plain"));
  };
  addEventListener("paste", (event) => open(event, event.clipboardData));
  addEventListener("drop", (event) => open(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    const isTheControls =
      name === "Space" ? isIn(event, "button, select, input") : name.length === 1 && isIn(event, "select");
    if (!isForWar(event) || isTheControls || event.altKey) return;
    const order = SHORTCUTS.find(([key]) => key === name)?.[2];
    if (order || name === "?") event.preventDefault();
    if (order) session.tell(order(session));
    if (name === "?") show("help");
  });
}

export function HelpDialog({ onClose }: WithSession & { onClose: () => void }): JSX.Element {
  const rows = [
    ...SHORTCUTS,
    ["Ctrl+V", "Open a pattern, a scenario or a link"],
    ["Arrows", "On the map: move it; with Shift, by a cell"],
    ["+ and -", "On the map: zoom"],
    ["Enter", "On the map: use the tool in the middle"],
  ];
  return (
    <Dialog title="Keys and limits" onClose={onClose}>
      <dl>
        {rows.map(([key, meaning]) => (
          <>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
      <p>
        The lab, runs over MPI, recordings, and worlds of more than 16,384 cells a side need the desktop program. It
        opens this page's links and files.
      </p>
      <p class="quiet">All of this runs on your device. Nothing is sent anywhere.</p>
    </Dialog>
  );
}
