// How a reload loses nothing. The address always holds the war as a link, if a link can. Besides, the journal that the
// C++ keeps is copied to IndexedDB, under a key that this entry of the browser's history remembers. That has the undo
// steps too, and worlds that no link holds.

import { isDuelLink, isLink, openSource } from "../opening";
import type { JournalPart } from "../protocol";
import { messageOf, type Session } from "../session";

/** The journals of so many earlier visits are kept, for tabs that will be restored; and those of all open tabs. */
const MOST_JOURNALS = 20;

/** Browsers refuse a page that changes its address very often. */
const ADDRESS_MILLISECONDS = 350;

const outcome = <Value>(request: IDBRequest<Value>): Promise<Value> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage has failed"));
  });

/** Parts by [visit, offset]. A visit is the time at which it began. */
class Journals {
  private constructor(private readonly database: IDBDatabase) {}

  static async open(): Promise<Journals> {
    const request = indexedDB.open("warlife", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("journals");
    return new Journals(await outcome(request));
  }

  async read(visit: number): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const parts = (await outcome(this.store().getAll(Journals.allOf(visit)))) as JournalPart[];
    if (parts[0]?.offset !== 0) return undefined;
    return new Uint8Array(await new Blob(parts.map((part) => part.bytes)).arrayBuffer());
  }

  /** Resolves when the part is safe. */
  write(visit: number, part: JournalPart): Promise<unknown> {
    const store = this.store();
    if (part.offset === 0) store.delete(Journals.allOf(visit));
    store.put(part, [visit, part.offset]);
    return new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error ?? new Error("there is no room"));
    });
  }

  /** Each open tab holds a lock on its visit. Only a secure page has locks, so another's may lose a journal. */
  async dropUnused(): Promise<void> {
    const open = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
    const keys = (await outcome(this.store().getAllKeys())) as [number, number][];
    const closed = [...new Set(keys.map(([first]) => first))].filter((visit) => !open.includes(`warlife ${visit}`));
    for (const visit of closed.slice(0, -MOST_JOURNALS)) this.store().delete(Journals.allOf(visit));
  }

  private static allOf(visit: number): IDBKeyRange {
    return IDBKeyRange.bound([visit, 0], [visit, Infinity]);
  }

  private store(): IDBObjectStore {
    return this.database.transaction("journals", "readwrite").objectStore("journals");
  }
}

const pageAddress = (fragment: string): string => location.href.replace(/#.*/s, "") + fragment;

/** Without the name of an engine, which a friend's browser may lack. */
export const linkAddress = (fragment: string): string => pageAddress(fragment).replace(/\?engine=\w+#/, "#");

/** Call before a duel is replaced. The browser's Back then returns to it. */
export function keepDuelInHistory(session: Session): void {
  if (session.state.duel?.cells.length) history.pushState(history.state, "");
}

/** A duplicated tab starts with the same history, so each visit has a journal of its own. */
function newVisit(): number {
  const visit = Date.now() + Math.random();
  navigator.locks?.request(`warlife ${visit}`, () => new Promise(() => undefined)).catch(() => undefined);
  return visit;
}

/** Keeps the address and the stored journal up to date. */
class Keeper {
  private visit = newVisit();
  private writingTo = this.visit;
  private entry: unknown = history.state;
  private timer?: number;
  private warNumber?: number;
  private isOpening = false;
  private isLeaving = false;

  constructor(
    private readonly session: Session,
    private journals?: Journals,
  ) {
    session.onJournal = (part) => this.write(part);
    session.onOpening = () => (this.isOpening = this.warNumber !== undefined);
    session.watch(({ address, war }) => {
      if (war && war.number !== this.warNumber) this.noteNewWar();
      this.warNumber = war?.number ?? this.warNumber;
      if (address !== undefined) this.timer ??= setTimeout(() => this.updateEntry(), ADDRESS_MILLISECONDS);
    });
    addEventListener("popstate", () => {
      this.isLeaving = true;
      location.reload();
    });
  }

  private updateEntry(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.isLeaving) history.replaceState(this.entry, "", pageAddress(this.session.state.address ?? location.hash));
  }

  /** A war that is opened over another gets its own entry in the history. The frame or the journal may tell first. */
  private noteNewWar(): void {
    if (!this.isOpening) return;
    this.isOpening = false;
    history.pushState((this.entry = null), "");
    this.visit = newVisit();
  }

  private write(part: JournalPart): void {
    if (part.offset === 0) {
      this.noteNewWar();
      this.writingTo = this.visit;
    }
    const { visit } = this;
    this.journals?.write(this.writingTo, part).then(
      () => {
        if (part.offset !== 0 || visit !== this.visit || !this.journals) return;
        this.entry = { visit };
        this.updateEntry();
        this.journals.dropUnused().catch(() => undefined);
      },
      (error) => {
        const text = `This browser will not store your work (${messageOf(error)}). A reload keeps only what the address holds.`;
        if (this.journals) this.session.notify(text);
        this.journals = undefined;
        this.entry = null;
        this.updateEntry();
      },
    );
  }
}

/** The journal may be up to a second behind the address. */
async function recover(session: Session, bytes: Uint8Array<ArrayBuffer>, fragment: string): Promise<void> {
  await session.ask({ order: "recover" }, [{ name: "/kept/unsaved/earlier.journal", bytes }]);
  const fields = new URLSearchParams(fragment.slice(1));
  const generation = fields.get("generation");
  const { status, controls } = await session.settled();
  if (controls?.redo === "Recovery") return; // the user has stopped it
  if (fields.get("runs") === "true") return session.tell({ order: "run", running: true });
  if (!generation || Number(generation) === status?.generation) return;
  // If the user has done nothing, the address may be a stranger's link to a far generation, which must be asked about.
  if (controls?.undo) session.tell({ order: "go_to", generation });
  else await openSource(session, fragment, {});
}

/** The colours are the viewer's own choice, and no part of a link. Without a `theme`, it is the one chosen before. */
export function chooseTheme(session: Session, theme?: string): void {
  try {
    if (theme) localStorage.setItem("warlife-theme", theme);
    theme = localStorage.getItem("warlife-theme") ?? undefined;
  } catch {
    // Then it lasts only for this visit.
  }
  session.tell({ order: "look", theme });
}

export async function openFirstWar(session: Session, usual: string): Promise<void> {
  const fragment = location.hash;
  const earlier = (history.state as { visit?: number } | null)?.visit;
  const journals = await Journals.open().catch(() => undefined);
  const kept = earlier === undefined ? undefined : await journals?.read(earlier).catch(() => undefined);
  new Keeper(session, journals);

  const isDuel = isDuelLink(fragment);
  const attempts = [
    ...(kept ? [() => recover(session, kept, fragment)] : []),
    ...(isLink(fragment) && !isDuel ? [() => openSource(session, fragment, {})] : []),
    () => openSource(session, usual, isDuel ? { runs: false } : {}),
  ];
  const problems: string[] = [];
  const note = (error: unknown): boolean => !problems.push(messageOf(error));
  await session.started.catch(note);
  if (problems.length === 0) chooseTheme(session);
  if (isDuel) await session.ask({ order: "duel_open", source: fragment }).catch(note);
  for (const attempt of attempts) if (await attempt().then(() => true, note)) break;
  // Opening another war has taken the notice away.
  await session.settled();
  if (problems[0]) session.notify(problems[0]);
}
