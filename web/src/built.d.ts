// What build.mjs provides.

declare const WORKER_SOURCE: string;

/** The WebAssembly, gzipped, in base 64. */
declare const PACKED_CORE: string;

/** The function that the whole script is. */
declare const warlifePlayer: () => void;

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wgsl" {
  const text: string;
  export default text;
}

declare module "emscripten-core" {
  export interface FileSystem {
    mkdirTree(path: string): void;
    chdir(path: string): void;
    readdir(path: string): string[];
    stat(path: string): { ino: number; size: number; mode: number };
    isFile(mode: number): boolean;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
    open(path: string, flags: string): object;
    read(stream: object, into: Uint8Array, offset: number, length: number, position: number): number;
    close(stream: object): void;
  }

  export default function start(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<{ FS: FileSystem }>;
}

/** JavaScript Promise Integration, where the browser has it. */
declare namespace WebAssembly {
  const Suspending: (new (wrapped: (...values: never[]) => unknown) => () => unknown) | undefined;
  function promising<Result>(exported: () => Result): () => Promise<Result>;
}
