// The worker: it runs the C++, and stands between that and the page.
//
// The C++ has two sides, as on the desktop. The simulation works in turns. The window's side takes orders and makes
// frames. With JSPI, a turn is suspended every few milliseconds and whenever it waits for the GPU, and the window's side
// runs meanwhile. Without it, orders wait for the end of a turn, and there is no webgpu engine.

import startCore from "emscripten-core";
import type { Frame, FromWorker, NamedBytes, ToWorker, WorldMap } from "../protocol";
import { Files } from "./files";
import { Gpu } from "./gpu";
import { Heap, kernelImports } from "./heap";

interface Exports {
  take_turns(this: void): number;
  give_order(address: number, bytes: number): void;
  receive(): void;
  make_frame(): void;
}

/** A turn that is suspended more often than this loses speed. */
const LEAST_MILLISECONDS_OF_WORK = 4;

/** With a second, the news that a long task has begun need not wait for the page. */
const MOST_FRAMES_UNDER_WAY = 2;

const { Suspending } = WebAssembly;
const heap = new Heap();
const gpu = new Gpu(heap);
let core: Exports;
let files: Files;
let takeTurns: () => number | Promise<number>;

let isInTurn = false;
let timer: number | undefined;
let hasNews = false;
let isStale = false;
let framesUnderWay = 0;
let isCameraMoving = false;
let lastYield = 0;
const saves = new Set<number>();

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function crash(error: unknown): void {
  send({ crash: String(error) });
}

// Unlike a timer, a message is not held back for 4 ms.
const channel = new MessageChannel();
const soon: (() => void)[] = [];
channel.port1.onmessage = () => soon.shift()?.();
function afterMessages(action: () => void): void {
  soon.push(action);
  channel.port2.postMessage(null);
}

function servePage(): void {
  if (hasNews) {
    hasNews = false;
    isStale = true;
    core.receive();
  }
  if (framesUnderWay >= MOST_FRAMES_UNDER_WAY || !(isStale || (isCameraMoving && framesUnderWay === 0))) return;
  isStale = false;
  core.make_frame();
}

let isTurnAskedFor = false;
function askForTurns(): void {
  if (isInTurn || isTurnAskedFor) return;
  isTurnAskedFor = true;
  afterMessages(() => void turn().catch(crash));
}

async function turn(): Promise<void> {
  clearTimeout(timer);
  isTurnAskedFor = false;
  isInTurn = true;
  const seconds = await takeTurns();
  isInTurn = false;
  if (seconds === 0) askForTurns();
  if (seconds > 0) timer = setTimeout(askForTurns, 1000 * seconds);
  servePage();
  const journal = files.newInJournal();
  if (journal) send({ journal }, [journal.bytes.buffer]);
}

function takeImages(map: WorldMap): Transferable[] {
  return map.pieces.flatMap((piece): Transferable[] => {
    if (piece.on_device !== 0) {
      piece.image = gpu.takePicture(piece.on_device);
      return piece.image ? [piece.image] : [];
    }
    const texels = new Uint8ClampedArray(heap.bytes(piece.texels, 4 * piece.width * piece.height));
    if (texels.length > 0) piece.image = new ImageData(texels, piece.width, piece.height);
    return [texels.buffer];
  });
}

function sendFrame(frame: Frame): void {
  isCameraMoving = frame.camera?.is_moving ?? isCameraMoving;
  if (Object.keys(frame).length === 0 && !isCameraMoving) return;
  ++framesUnderWay;
  const maps = [...(frame.map ? [frame.map] : []), ...Object.values(frame.samples ?? {})];
  send({ frame }, maps.flatMap(takeImages));
}

function post(address: number, bytes: number): void {
  const message = JSON.parse(heap.text(address, bytes)) as FromWorker;
  if ("frame" in message) return sendFrame(message.frame);
  if (!("answer" in message) || !saves.delete(message.answer)) return send(message);
  const saved: NamedBytes[] = files.takeAll();
  send(
    { ...message, value: saved },
    saved.map((file) => file.bytes.buffer),
  );
}

/** Makes an import of a function that waits. Without JSPI, `otherwise` takes its place. */
function waiting(wait: (...values: never[]) => unknown, otherwise: () => unknown = () => 0): () => unknown {
  return Suspending ? new Suspending(wait) : otherwise;
}

async function start(module: WebAssembly.Module): Promise<void> {
  const host = {
    ask_for_turns: askForTurns,
    can_wait: () => Suspending !== undefined,
    serve_page: waiting(async () => {
      servePage();
      if (performance.now() - lastYield < LEAST_MILLISECONDS_OF_WORK) return;
      await new Promise<void>(afterMessages);
      lastYield = performance.now();
    }, servePage),
    wake: () => {
      if (!hasNews) afterMessages(servePage);
      hasNews = true;
    },
    post,
    ...kernelImports(heap),
    ...gpu.imports(waiting),
  };
  const { FS } = await startCore({
    instantiateWasm: (imports, done) => {
      WebAssembly.instantiate(module, { ...imports, host }).then((instance) => {
        heap.attach(instance);
        core = instance.exports as unknown as Exports;
        takeTurns = Suspending ? WebAssembly.promising(core.take_turns) : core.take_turns;
        done(instance);
      }, crash);
    },
  });
  files = new Files(FS);
}

function take(message: Exclude<ToWorker, { core: unknown }>): void {
  if ("shown" in message) {
    --framesUnderWay;
  } else {
    const { order, question } = message;
    if (order.order === "frame") {
      core.make_frame();
      return send({ answer: question ?? 0 });
    }
    if (message.files) files.replaceAll(message.files);
    if (order.order === "save" && question !== undefined) saves.add(question);
    heap.withText(JSON.stringify({ ...order, question }), (address, bytes) => core.give_order(address, bytes));
  }
  servePage();
}

// Orders may come before the C++ has.
let early: Parameters<typeof take>[0][] | undefined = [];
onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (!("core" in data)) return early ? void early.push(data) : take(data);
  start(data.core)
    .then(() => {
      early?.forEach(take);
      early = undefined;
    })
    .catch(crash);
};
