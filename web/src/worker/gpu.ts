// The WebGPU calls of src/engine/webgpu/device.cpp. It knows nothing of Life.
//
// Every program has the same bindings: its settings, two buffers to read and two to write. Dispatches that follow one
// another go into one pass, since a pass costs as much as twenty of them.

import drawShader from "./draw.wgsl";
import type { Heap } from "./heap";

const SETTINGS_BYTES = 96;
const SETTINGS_STRIDE = 256;
const MOST_DISPATCHES = 2048;
const GROUPS_IN_A_ROW = 4096;
const COLOURS_BYTES = 4 * 260;
const REMINDER_MILLISECONDS = 4;

interface Reading {
  buffer: GPUBuffer;
  bytes: number;
  mapped: Promise<void>;
}

type Thing = GPUBuffer | GPUComputePipeline | Reading | ImageBitmap;
type Waiting = (wait: (...values: never[]) => unknown, otherwise?: () => unknown) => () => unknown;

/** An open device, and the commands that have yet to be sent to it. */
class Queue {
  readonly layout: GPUPipelineLayout;
  private readonly bindings: GPUBindGroupLayout;
  private readonly settings: GPUBuffer;
  private readonly pendingSettings = new Uint8Array(MOST_DISPATCHES * SETTINGS_STRIDE);
  private readonly placeholders: GPUBuffer[];
  private readonly groups = new Map<string, GPUBindGroup>();
  private dispatches = 0;
  private encoder?: GPUCommandEncoder;
  private pass?: GPUComputePassEncoder;

  constructor(readonly device: GPUDevice) {
    const types = ["uniform", "read-only-storage", "read-only-storage", "storage", "storage"] as const;
    this.bindings = device.createBindGroupLayout({
      entries: types.map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type, hasDynamicOffset: binding === 0 },
      })),
    });
    this.layout = device.createPipelineLayout({ bindGroupLayouts: [this.bindings] });
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.settings = device.createBuffer({ size: this.pendingSettings.length, usage });
    this.placeholders = types.slice(1).map(() => device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE }));
  }

  /** For a command that is no dispatch. */
  commands(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    return (this.encoder ??= this.device.createCommandEncoder());
  }

  dispatch(
    program: GPUComputePipeline,
    key: string,
    buffers: (GPUBuffer | undefined)[],
    settings: Uint8Array,
    groups: number,
  ): void {
    if (this.dispatches === MOST_DISPATCHES) this.send();
    let group = this.groups.get(key);
    if (!group) {
      const resources = buffers.map((buffer, index) => ({ buffer: buffer ?? this.placeholders[index]! }));
      const entries = [{ buffer: this.settings, size: SETTINGS_BYTES }, ...resources].map((resource, binding) => ({
        binding,
        resource,
      }));
      this.groups.set(key, (group = this.device.createBindGroup({ layout: this.bindings, entries })));
    }
    const offset = SETTINGS_STRIDE * this.dispatches++;
    this.pendingSettings.set(settings, offset);
    this.pass ??= this.commands().beginComputePass();
    this.pass.setPipeline(program);
    this.pass.setBindGroup(0, group, [offset]);
    this.pass.dispatchWorkgroups(Math.min(groups, GROUPS_IN_A_ROW), Math.ceil(groups / GROUPS_IN_A_ROW));
  }

  send(): void {
    if (!this.encoder) return;
    this.device.queue.writeBuffer(this.settings, 0, this.pendingSettings, 0, SETTINGS_STRIDE * this.dispatches);
    this.device.queue.submit([this.commands().finish()]);
    this.encoder = undefined;
    this.dispatches = 0;
  }

  destroy(buffer: GPUBuffer): void {
    this.send();
    this.groups.clear();
    buffer.destroy();
  }
}

/** Makes pictures of buffers without their leaving the device. */
class Easel {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly context = this.canvas.getContext("webgpu")!;
  private readonly program: GPURenderPipeline;
  private readonly colours: GPUBuffer;

  constructor(private readonly queue: Queue) {
    const { device } = queue;
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.context.configure({ device, format });
    const module = device.createShaderModule({ code: drawShader });
    this.program = device.createRenderPipeline({
      layout: "auto",
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
    this.colours = device.createBuffer({
      size: COLOURS_BYTES,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
  }

  draw(shades: GPUBuffer, width: number, height: number, colours: Uint8Array<ArrayBuffer>): ImageBitmap {
    const { device } = this.queue;
    Object.assign(this.canvas, { width, height });
    device.queue.writeBuffer(this.colours, 0, colours);
    const view = this.context.getCurrentTexture().createView();
    const pass = this.queue
      .commands()
      .beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
    const entries = [shades, this.colours].map((buffer, binding) => ({ binding, resource: { buffer } }));
    pass.setPipeline(this.program);
    pass.setBindGroup(0, device.createBindGroup({ layout: this.program.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
    this.queue.send();
    return this.canvas.transferToImageBitmap();
  }
}

export class Gpu {
  private queue!: Queue;
  private easel?: Easel;
  private readonly things = new Map<number, Thing>();
  private made = 0;
  private problem = "this browser cannot wait for a GPU from WebAssembly (JSPI)";
  private isLost = false;

  constructor(private readonly heap: Heap) {}

  /** Hands over a picture, which the C++ still releases. */
  takePicture(number: number): ImageBitmap | undefined {
    const picture = this.get<ImageBitmap | undefined>(number);
    this.things.delete(number);
    return picture;
  }

  imports(waiting: Waiting): WebAssembly.ModuleImports {
    const { heap } = this;
    return {
      gpu_open: waiting(this.open.bind(this)),
      gpu_problem: (address: number, room: number) => heap.putText(this.problem, address, room),
      gpu_is_lost: () => this.isLost,
      gpu_make_buffer: waiting((bytes: number) => this.make(() => this.makeBuffer(bytes))),
      gpu_make_program: waiting((text: number, bytes: number) =>
        this.make(() => this.makeProgram(heap.text(text, bytes))),
      ),
      gpu_release: this.release.bind(this),
      gpu_clear: (buffer: number, bytes: number) => this.queue.commands().clearBuffer(this.get(buffer), 0, bytes),
      gpu_write: (buffer: number, offset: number, from: number, bytes: number) =>
        this.queue.device.queue.writeBuffer(this.get(buffer), offset, heap.bytes(from, bytes)),
      gpu_dispatch: (program: number, list: number, settings: number, groups: number) => {
        const numbers = [...new Int32Array(heap.exports.memory.buffer, list, 4)];
        const buffers = numbers.map((number) => this.get<GPUBuffer | undefined>(number));
        this.queue.dispatch(this.get(program), numbers.join(), buffers, heap.bytes(settings, SETTINGS_BYTES), groups);
      },
      gpu_send: () => this.queue.send(),
      gpu_begin_read: this.beginRead.bind(this),
      gpu_finish_read: waiting(this.finishRead.bind(this)),
      gpu_draw: this.draw.bind(this),
    };
  }

  private get<Kind>(number: number): Kind {
    return this.things.get(number) as Kind;
  }

  private keep(thing: Thing): number {
    this.things.set(++this.made, thing);
    return this.made;
  }

  private async make(maker: () => Promise<Thing>): Promise<number> {
    try {
      return this.keep(await maker());
    } catch (error) {
      if (!this.isLost) this.problem = String(error);
      return 0;
    }
  }

  private release(number: number): void {
    const thing = this.things.get(number);
    this.things.delete(number);
    if (thing instanceof GPUBuffer) this.queue.destroy(thing);
    else if (thing instanceof ImageBitmap) thing.close();
    else if (thing && "mapped" in thing) thing.buffer.destroy();
  }

  private lose(cause: string): void {
    if (this.isLost) return;
    this.isLost = true;
    this.problem = cause;
  }

  private async open(name: number, room: number, mostBytes: number, isHardware: number): Promise<number> {
    try {
      if (!("gpu" in navigator)) throw new Error("this browser has no WebGPU, or none for a page without https");
      const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
      if (!adapter) throw new Error("this browser offers no GPU");
      const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
      const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
      void device.lost.then((info) => this.lose(info.message || info.reason));
      device.onuncapturederror = (event) => this.lose(event.error.message);
      this.queue = new Queue(device);

      const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
      const words = [vendor, architecture, description].join(" ").trim() || "an unnamed GPU";
      const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(words);
      this.heap.view().setFloat64(mostBytes, Math.min(maxBufferSize, maxStorageBufferBindingSize), true);
      this.heap.view().setUint8(isHardware, isSoftware ? 0 : 1);
      return this.heap.putText(isSoftware ? `${words}, in software` : words, name, room);
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error);
      return 0;
    }
  }

  private async makeBuffer(size: number): Promise<GPUBuffer> {
    const { device } = this.queue;
    device.pushErrorScope("out-of-memory");
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size, usage });
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    return buffer;
  }

  private async makeProgram(code: string): Promise<GPUComputePipeline> {
    const { device, layout } = this.queue;
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ code });
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    return device.createComputePipelineAsync({ layout, compute: { module } });
  }

  private beginRead(source: number, bytes: number): number {
    const buffer = this.queue.device.createBuffer({
      size: bytes,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    this.queue.commands().copyBufferToBuffer(this.get(source), 0, buffer, 0, bytes);
    this.queue.send();
    const mapped = buffer.mapAsync(GPUMapMode.READ);
    mapped.catch(() => undefined); // it may be released unread
    return this.keep({ buffer, bytes, mapped });
  }

  private async finishRead(number: number, into: number): Promise<void> {
    const { buffer, bytes, mapped } = this.get<Reading>(number);
    // Firefox looks for finished work only ten times a second, and whenever something is submitted.
    const reminder = setInterval(() => this.queue.device.queue.submit([]), REMINDER_MILLISECONDS);
    try {
      await mapped;
      this.heap.bytes(into, bytes).set(new Uint8Array(buffer.getMappedRange()));
    } catch (error) {
      this.lose(String(error));
    }
    clearInterval(reminder);
  }

  /** If this fails, the C++ reads the shades and paints them itself. */
  private draw(shades: number, width: number, height: number, colours: number): number {
    if (this.isLost || Math.max(width, height) > this.queue.device.limits.maxTextureDimension2D) return 0;
    try {
      this.easel ??= new Easel(this.queue);
      return this.keep(this.easel.draw(this.get(shades), width, height, this.heap.bytes(colours, COLOURS_BYTES)));
    } catch {
      return 0;
    }
  }
}
