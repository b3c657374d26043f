// A server for the site, and browsers to open it in. WARLIFE_BUILD names the build folder, as for the scripts.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import puppeteer from "puppeteer-core";

export const root = resolve(import.meta.dirname, "../..");
export const build = process.env.WARLIFE_BUILD ?? join(root, "build");

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 640, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** It is removed when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "warlife-web-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const settingsFolder = scratchFolder();

/** Runs the desktop program, and gives its JSON. */
export function warlife(...words) {
  const options = { env: { ...process.env, XDG_CONFIG_HOME: settingsFolder }, stdio: ["ignore", "pipe", "pipe"] };
  return JSON.parse(execFileSync(join(build, "warlife"), [...words, "--json"], options));
}

/** Serves the site under a sub-path, with no special headers. `folders` are served beside it, by name. */
export async function serve(folders = {}) {
  const roots = { site: join(build, "web"), ...folders };
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = createServer((request, response) => {
    const [, , name, ...rest] = decodeURIComponent(new URL(request.url, "http://localhost").pathname).split("/");
    if (name === "blank") {
      response.setHeader("content-type", "text/html");
      return response.end('<!doctype html><link rel="icon" href="data:,"><script src="../site/warlife.js"></script>');
    }
    const file = join(roots[name] ?? "", rest.join("/") || "index.html");
    if (!(name in roots) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/deep`;
}

function program(...names) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`The tests need ${names[0]}.`);
  return found;
}

/** With `hasWebGpu`, the browser has a software adapter. */
export function launch(name, hasWebGpu) {
  const common = { protocolTimeout: 900_000 };
  if (name === "firefox") {
    const extraPrefsFirefox = { "dom.webgpu.enabled": hasWebGpu, "gfx.webgpu.ignore-blocklist": true };
    return puppeteer.launch({
      ...common,
      browser: "firefox",
      executablePath: program("firefox-esr", "firefox"),
      extraPrefsFirefox,
    });
  }
  const software = [
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
  ];
  const args = [
    "--disable-quic",
    "--disable-component-update",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...(hasWebGpu ? ["--enable-unsafe-webgpu", ...software] : ["--disable-gpu"]),
  ];
  return puppeteer.launch({ ...common, executablePath: program("chromium", "chromium-browser"), args });
}

/** A page in a profile of its own. `inWorker` runs before the worker's code, to stand in for another browser or GPU. */
export async function freshPage(browser, address, { viewport = DESKTOP, inWorker, downloads } = {}) {
  const downloadBehavior = downloads && { policy: "allow", downloadPath: downloads };
  const page = await (await browser.createBrowserContext({ downloadBehavior })).newPage();
  page.errors = [];
  page.on("pageerror", (error) => page.errors.push(error.message));
  page.setDefaultTimeout(90_000);
  await page.setViewport(viewport);
  if (inWorker) {
    await page.evaluateOnNewDocument((prelude) => {
      window.Blob = class extends Blob {
        constructor(parts, options) {
          super(options?.type === "text/javascript" ? [prelude, ...parts] : parts, options);
        }
      };
    }, `(${inWorker})();`);
  }
  await page.goto(address);
  return page;
}

/** Opens a <warlife-world> with these attributes, and gives what the last of its advances gives. */
export function advanced(page, attributes, ...steps) {
  return page.evaluate(
    async (attributes, steps) => {
      document.querySelector("warlife-world")?.remove();
      const world = document.createElement("warlife-world");
      for (const [name, value] of Object.entries({ paused: "", ...attributes })) world.setAttribute(name, value);
      document.body.append(world);
      await world.ready;
      let result;
      for (const generations of steps) result = await world.advance(generations);
      return result;
    },
    attributes,
    steps,
  );
}

/** Passes the software adapter off as a card, so that `auto` takes it, and gives that a fault. */
export const cardWith = (fault) => `() => {
  Object.defineProperty(GPUAdapter.prototype, "info", { get: () => ({ vendor: "mock", description: "card" }) });
  const alter = (kind, name, own) => {
    const real = kind.prototype[name];
    kind.prototype[name] = function (...values) { return own.call(this, real.bind(this), ...values); };
  };
  const miscompile = (right, wrong) =>
    alter(GPUDevice, "createShaderModule", (real, { code }) => real({ code: code.replace(right, wrong) }));
  ${fault}
}`;
