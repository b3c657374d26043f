// Packs the worker, the WebAssembly and the elements into one script, and puts the page beside it.
// usage: node build.mjs TOOLS_FOLDER SITE_FOLDER

import { build } from "esbuild";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const [tools, site] = process.argv.slice(2).map((path) => resolve(path));
const here = import.meta.dirname;

async function bundled(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [join(here, "src", entry)],
    bundle: true,
    minify: true,
    target: "es2022",
    loader: { ".css": "text", ".wgsl": "text" },
    legalComments: "none",
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

const worker = await bundled("worker/main.ts", { alias: { "emscripten-core": join(tools, "core/core.js") } });
const core = gzipSync(readFileSync(join(tools, "core/core.wasm")), { level: 9 }).toString("base64");
const define = { WORKER_SOURCE: JSON.stringify(worker), PACKED_CORE: JSON.stringify(core) };
const credits =
  "warlife, under the MIT licence. It contains Preact, Emscripten's libraries, {fmt}, toml++, JSON for Modern C++, " +
  "UTF8-CPP, Highway, Random123, xxHash, zlib, Zstandard, libpng and GIFLIB; their terms are in the site's licences folder.";

// As one named function, the script can quote itself into a saved page.
const script = `(function warlifePlayer() {/*! ${credits} */\n${await bundled("index.ts", { define })}})();\n`;
if (/<\/script|<!--/i.test(script)) throw new Error("the script could not stand inside a page");

mkdirSync(site, { recursive: true });
writeFileSync(join(site, "warlife.js"), script);
cpSync(join(here, "src/index.html"), join(site, "index.html"));
cpSync(join(here, "../packaging/warlife.svg"), join(site, "warlife.svg"));
cpSync(join(tools, "libraries/licences"), join(site, "licences"), { recursive: true });
for (const [name, file] of [
  ["warlife", join(here, "../LICENSE")],
  ["preact", join(here, "node_modules/preact/LICENSE")],
  ["emscripten", join(tools, "emscripten/lib/emscripten-4.0.9/LICENSE")],
])
  cpSync(file, join(site, "licences", `${name}.txt`));
console.log(`${site}: ${Math.round(gzipSync(script).length / 1000)} kB compressed`);
