// Getting what is to be opened into the worker, whose C++ tells the formats apart.

import type { NamedBytes, Order } from "./protocol";
import { bytesOfBase64, type Session } from "./session";

type Settings = Pick<Extract<Order, { order: "open" }>, "options" | "runs">;

/** As in src/io/input_file.hpp. */
const MOST_BYTES = 512 << 20;

export const isLink = (text: string): boolean => /^[^\n]*#warlife=/.test(text.trim());
export const isDuelLink = (text: string): boolean => isLink(text) && text.includes("&duel=");

function checkSize(name: string, bytes: number): void {
  if (bytes > MOST_BYTES) throw new Error(`${name}: too large: a browser opens files of up to 512 MiB`);
}

async function fetched(address: URL, name: string): Promise<NamedBytes> {
  const response = await fetch(address).catch(() => {
    throw new Error(`${name}: cannot be fetched${address.protocol === "file:" ? " by a page that has no server" : ""}`);
  });
  if (!response.ok) throw new Error(`${name}: cannot be fetched: status ${response.status}`);
  checkSize(name, Number(response.headers.get("content-length")));
  return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
}

/** `source` is an address, a link, a built-in name or an apgcode. Without one it is the default war. */
export async function openSource(session: Session, source: string | undefined, settings: Settings): Promise<void> {
  const open = async (name?: string, files?: NamedBytes[]): Promise<void> => {
    await session.ask({ order: "open", source: name, ...settings }, files);
  };
  if (source === undefined || isLink(source) || /^\w+$/.test(source)) return open(source);
  // A page's policy may forbid fetching even this.
  const inline = /^data:[^,]*;base64,/.exec(source);
  if (inline) return open("./war", [{ name: "war", bytes: bytesOfBase64(source.slice(inline[0].length)) }]);

  const address = new URL(source, document.baseURI);
  const name = (address.protocol !== "data:" && decodeURIComponent(address.pathname).split("/").pop()) || "war";
  const main = await fetched(address, name);
  const patterns = new Set(await session.ask<string[]>({ order: "files_named", source: name }, [main]));
  const beside = [...patterns].map((pattern) => {
    const steps = pattern.split(/[\\/]/);
    return fetched(new URL("./" + steps.map(encodeURIComponent).join("/"), address), steps.join("/"));
  });
  return open(name, [main, ...(await Promise.all(beside))]);
}

/** Of several, the scenario is opened, and the others are its patterns. A saved page and a duel's record open too. */
export async function openFiles(session: Session, chosen: File[]): Promise<void> {
  const main = chosen.find((file) => /\.toml$/i.test(file.name)) ?? chosen[0];
  if (!main) return;
  for (const file of chosen) checkSize(file.name, file.size);
  const read = async (file: File): Promise<NamedBytes> => ({
    name: file.name,
    bytes: new Uint8Array(await file.arrayBuffer()),
  });
  const start = await main.slice(0, 4096).text();
  const inPage = start.includes("<warlife-page") && /<warlife-page src="((?:#|data:)[^"]*)"/.exec(await main.text());
  if (inPage) return openSource(session, inPage[1], {});
  const isDuel = /^white\s*=/m.test(start);
  await session.ask({ order: isDuel ? "duel_open" : "open", source: main.name }, await Promise.all(chosen.map(read)));
}
