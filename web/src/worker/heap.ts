// The C++'s memory, and the kernels that share it.

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  malloc(bytes: number): number;
  free(address: number): void;
}

export class Heap {
  exports!: Exports;

  attach(instance: WebAssembly.Instance): void {
    this.exports = instance.exports as unknown as Exports;
  }

  /** Valid until the memory next grows. */
  bytes(address: number, count: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, address, count);
  }

  view(): DataView {
    return new DataView(this.exports.memory.buffer);
  }

  text(address: number, count: number): string {
    return new TextDecoder().decode(this.bytes(address, count));
  }

  /** Returns how many bytes had room. */
  putText(text: string, address: number, room: number): number {
    return new TextEncoder().encodeInto(text, this.bytes(address, room)).written;
  }

  withText(text: string, use: (address: number, bytes: number) => void): void {
    const encoded = new TextEncoder().encode(text);
    const address = this.exports.malloc(encoded.length);
    if (address === 0) throw new Error("out of memory");
    this.bytes(address, encoded.length).set(encoded);
    use(address, encoded.length);
    this.exports.free(address);
  }
}

/** For generator_wasm.cpp. A pointer to a function is its place in the table. */
export function kernelImports(heap: Heap): WebAssembly.ModuleImports {
  const free: number[] = [];
  return {
    link_kernel(address: number, bytes: number): number {
      const { memory, __indirect_function_table: table } = heap.exports;
      try {
        const kernel = new WebAssembly.Instance(new WebAssembly.Module(heap.bytes(address, bytes)), {
          host: { memory },
        });
        const place = free.pop() ?? table.grow(1);
        table.set(place, kernel.exports.run);
        return place;
      } catch (error) {
        console.error(error);
        return 0;
      }
    },
    unlink_kernel(place: number): void {
      heap.exports.__indirect_function_table.set(place, null);
      free.push(place);
    },
  };
}
