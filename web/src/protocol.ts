// What passes between a page and its worker. src/browser/orders.cpp and duel.cpp take the orders, and frames.cpp and
// duel.cpp make the frames. Places are in the map's pixels. What a user has typed goes as text, for the C++ to read.

export type Tool = "move" | "place" | "erase" | "wall";
export type Player = "person" | "friend" | "gentle" | "easy" | "medium" | "hard";
export type Saving = "scenario" | "replay" | "world" | "history" | "page";

export interface Place {
  x: number;
  y: number;
}

/** A zoom about a place, and then a pan. */
export interface Gesture extends Place {
  gesture: number;
  factor: number;
  right: number;
  down: number;
}

export type Order =
  | { order: "start"; engine: string; is_page: boolean }
  | { order: "open"; source?: string; text?: string; options?: Record<string, string[]>; runs?: boolean }
  | { order: "files_named" | "duel_open"; source: string }
  | { order: "save"; what: Saving; file: string }
  | { order: "advance" | "fast_forward"; generations: string }
  | { order: "go_to"; generation: string }
  | { order: "viewport"; width: number; height: number; chart: number }
  | { order: "look"; view?: string; theme?: string }
  | { order: "gallery"; shown: boolean }
  | { order: "run"; running: boolean }
  | { order: "speed"; index: number }
  | ({ order: "faction"; number: number; all?: boolean; remove?: boolean } & FactionEdit)
  | { order: "stance"; from: number; to: number; stance: number }
  | { order: "ties"; ties: string }
  | { order: "ring" | "randomise"; seed: string; fill?: string; layout?: string }
  | { order: "resize"; size: string; edges: string }
  | { order: "tool"; tool?: Tool; brush?: number; colonies?: boolean }
  | ({ order: "stroke"; phase: "press" | "drag" | "release" } & Place)
  | ({ order: "pin" | "duel_play" } & Place)
  | ({ order: "zoom"; factor: number } & Place)
  | ({ order: "gesture" } & Gesture)
  | { order: "duel_new"; players: [Player, Player]; is_static: boolean; is_roomy: boolean }
  | { order: "duel_phase"; phase: number }
  | { order: PlainOrder };

export type PlainOrder =
  | "frame"
  | "recover"
  | "measure"
  | "cancel"
  | "link"
  | "step"
  | "step_back"
  | "reset"
  | "undo"
  | "redo"
  | "add_faction"
  | "clear"
  | "escape"
  | "fit"
  | "find_front"
  | `duel_${"leave" | "resume" | "proceed" | "link" | "record" | "take_back" | "next" | "pass" | "hint" | "place_for_me"}`;

export interface FactionEdit {
  name?: string;
  rule?: string;
  colour?: string;
  odds?: string;
}

export interface Faction extends Required<FactionEdit> {
  id: number;
  shown_colour: string;
  /** To each faction, as an index into the choices. */
  stances: number[];
}

export interface War {
  number: number;
  name: string;
  description: string;
  width: number;
  height: number;
  edges: string;
  seed: string;
  fill: number;
  layout: string;
  ties: string;
  factions: Faction[];
  lines: string[];
  warnings: string[];
}

/** Its place is that of the corner of cell (0, 0). */
export interface Camera extends Place {
  zoom: number;
  is_moving: boolean;
  /** The last that it has followed. */
  gesture: number;
  pinned: [number, number] | null;
}

export interface Controls {
  running: boolean;
  speed: number;
  /** How many of the speeds this world has. Those after "max" jump. */
  speed_count: number;
  undo: string;
  redo: string;
  far_generation: number;
  has_duel: boolean;
  advice: string;
  faction: number;
  tool: Tool;
  brush: number;
  colonies: boolean;
  view: string;
  theme: string;
  background: string;
}

export interface Piece {
  cells: [x: number, y: number, width: number, height: number];
  width: number;
  height: number;
  /** The worker turns one of these two addresses into the image. */
  texels: number;
  on_device: number;
  image?: ImageData | ImageBitmap;
}

export interface WorldMap {
  scale: number;
  pieces: Piece[];
}

export interface Chart {
  first: number;
  last: number;
  now: number;
  lines: { colour: string; points: [generation: number, least: number, most: number, last: number][] }[];
  marks: { generation: number; text: string }[];
}

export interface Inspection extends Place {
  is_empty: boolean;
  outcome: string;
  reason: string;
  origin: string;
  around: (string | null)[];
  claims: { name: string; count: string; rule: string; qualifies: boolean }[];
}

export type DuelCell = [x: number, y: number, side: 0 | 1];

export interface Duel {
  field: [x: number, y: number, width: number, height: number];
  cells: DuelCell[];
  coming: DuelCell[];
  last_play: [number, number] | null;
  hint: [number, number][];
  generation: number;
  sides: { colour: string; player: string; cells: number; points: number; is_on_turn: boolean }[];
  goal: string;
  state: string;
  advice: string;
  terms: string;
  may_play: boolean;
  is_placing: boolean;
  may_proceed: boolean;
  may_take_back: boolean;
  is_scored: boolean;
  has_friend: boolean;
  awaits_friend: boolean;
  phases: [number, number][];
}

export interface Choices {
  speeds: number[];
  stances: string[];
  rules: [name: string, spelling: string][];
  layouts: string[];
  views: string[];
  themes: string[];
}

/** The parts that have changed. The latest of each make the state. */
export interface Frame {
  choices?: Choices;
  task?: { text: string; done: number | null } | null;
  notice?: { text: string; is_error: boolean; time: number } | null;
  camera?: Camera;
  status?: { generation: number; populations: number[]; rate: number; engine: string; device: string };
  controls?: Controls;
  war?: War;
  inspection?: Inspection | null;
  map?: WorldMap;
  legend?: { title: string; ramp: string[]; start: string; end: string };
  chart?: Chart;
  address?: string;
  gallery?: { name: string; remark: string }[];
  samples?: Record<string, WorldMap>;
  duel?: Duel | null;
}

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** A part of the journal. One at offset 0 starts it anew. */
export interface JournalPart {
  offset: number;
  bytes: Uint8Array<ArrayBuffer>;
}

/** With a `question`, the order is answered when it is done. Its `files` are written first. */
export type ToWorker =
  { core: WebAssembly.Module } | { shown: true } | { order: Order; question?: number; files?: NamedBytes[] };

export type FromWorker =
  { frame: Frame } | { answer: number; value?: unknown; error?: string } | { journal: JournalPart } | { crash: string };
