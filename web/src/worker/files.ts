// The C++ opens and saves files as on the desktop, in a file system that is only memory.

import type { FileSystem } from "emscripten-core";
import type { JournalPart, NamedBytes } from "../protocol";

/** So deep that a scenario's patterns can lie a few folders above it. */
const WORKING_FOLDER = "/files/1/2/3/4";

/** Where the Controller keeps its journal. */
const JOURNALS = "/kept/unsaved";

export class Files {
  private given: string[] = [];
  private sent = { file: 0, bytes: 0 };

  constructor(private readonly system: FileSystem) {
    for (const folder of [WORKING_FOLDER, JOURNALS]) system.mkdirTree(folder);
    system.chdir(WORKING_FOLDER);
  }

  /** A snapshot that is open stays readable when its file goes. */
  replaceAll(files: NamedBytes[]): void {
    for (const name of this.given.splice(0)) this.remove(name);
    for (const { name, bytes } of files) {
      try {
        this.system.mkdirTree((name.startsWith("/") ? "" : `${WORKING_FOLDER}/`) + name.replace(/[^/]*$/, ""));
        this.system.writeFile(name, bytes);
        if (!name.startsWith(JOURNALS)) this.given.push(name);
      } catch {
        // The C++ will say that it cannot be opened.
      }
    }
  }

  /** What a save has written. */
  takeAll(): NamedBytes[] {
    const saved = this.filesIn(".").map((name) => ({ name, bytes: this.system.readFile(name) }));
    for (const { name } of saved) this.remove(name);
    return saved;
  }

  /** What the journal has gained since the last call. */
  newInJournal(): JournalPart | undefined {
    // One that could not be recovered may still lie beside it, and is older.
    const [newest] = this.filesIn(JOURNALS)
      .map((name) => ({ path: `${JOURNALS}/${name}`, ...this.system.stat(`${JOURNALS}/${name}`) }))
      .sort((first, second) => second.ino - first.ino);
    if (!newest) return undefined;
    const offset = newest.ino === this.sent.file && newest.size >= this.sent.bytes ? this.sent.bytes : 0;
    if (offset === newest.size) return undefined;
    const bytes = new Uint8Array(newest.size - offset);
    const stream = this.system.open(newest.path, "r");
    this.system.read(stream, bytes, 0, bytes.length, offset);
    this.system.close(stream);
    this.sent = { file: newest.ino, bytes: newest.size };
    return { offset, bytes };
  }

  private filesIn(folder: string): string[] {
    return this.system.readdir(folder).filter((name) => this.system.isFile(this.system.stat(`${folder}/${name}`).mode));
  }

  private remove(name: string): void {
    try {
      this.system.unlink(name);
    } catch {
      // A save has taken it.
    }
  }
}
