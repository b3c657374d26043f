// The engines, through <warlife-world>, against the desktop's digests. WARLIFE_BROWSER may name firefox.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { advanced, cardWith, freshPage, launch, root, scratchFolder, serve, warlife } from "./support.mjs";

const folder = scratchFolder();
const base = await serve({ files: folder, workloads: join(root, "bench/workloads") });
const browser = await launch(process.env.WARLIFE_BROWSER ?? "chromium", true);
after(() => browser.close());
const blank = (inWorker) => freshPage(browser, `${base}/blank/`, { inWorker });
const page = await blank();

async function expectDesktops(on, engine, source, options, ...steps) {
  const isFile = source.endsWith(".toml");
  const src = isFile ? `../workloads/${source}` : source;
  const total = steps.reduce((sum, step) => sum + step);
  const file = isFile ? join(root, "bench/workloads", source) : source;
  const expected = warlife("run", file, ...options.split(" "), "--generations", String(total), "--engine", "cpu");
  const result = await advanced(on, { src, options, engine }, ...steps);
  assert.deepEqual([result.digest, result.factions], [expected.digest, expected.factions], `${source} ${options}`);
  return result;
}

// A fused kernel that fails its check gives way to the plain one, and the cells would still be right. So this device
// does too few passes for the plain one.
const FEW_PASSES = `let passes = 0;
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...groups) {
    if (++passes <= 700) dispatchWorkgroups.apply(this, groups);
  };`;

async function expectFused(inWorker, ...run) {
  const own = await blank(inWorker);
  await expectDesktops(own, ...run);
  await own.close();
}

for (const engine of ["cpu", "webgpu"]) {
  test(`${engine} gives the pinned digests`, async () => {
    const lines = readFileSync(join(root, "tests/systems/digests.txt"), "utf8").trim().split("\n");
    for (const line of lines.filter((own) => !own.startsWith("#"))) {
      const [, digest, src, options, generations] = /^(\w+) (\w+)(.*) --generations (\d+)$/.exec(line);
      const result = await advanced(page, { src, options, engine }, Number(generations));
      assert.deepEqual([result.engine, result.digest], [engine, digest], line);
    }
  });

  test(`${engine} has events, dense chances, narrow worlds and many factions`, async () => {
    await expectDesktops(page, engine, "betrayal", "--size 200x150", 1, 1300);
    await expectDesktops(page, engine, "life", "--factions B3/S23,B2/S --size 700x500 --spontaneous 2", 3);
    await expectDesktops(page, engine, "life", "--size 5x3 --rule B0123/S2", 7);
    await expectDesktops(page, engine, "tangle31.toml", "--size 150x70 --edges dead", 9);
  });

  test(`${engine} has fading cells and walls`, async () => {
    await expectDesktops(page, engine, "strongholds", "--seed 2", 1, 30);
    await expectDesktops(page, engine, "fleets", "--size 130x90 --spontaneous 50", 25);
    await expectDesktops(page, engine, "life", "--size 40 --rule B2/S/C25 --edges unbounded", 260);
    await expectDesktops(page, engine, "tangle16.toml", "--size 90x40 --rule F1=B23/S3/C9 --rule F2=wall", 12);
  });

  // Only so long a run gets the tuned kernel.
  test(`${engine} is exact over a long run`, async () => {
    await expectFused(`() => { ${FEW_PASSES} }`, engine, "life", "--size 2001x1003 --edges dead", 1013);
    await expectDesktops(page, engine, "spirals", "--size 1500x1100", 1215);
  });
}

test("advance gives run's object, and a scenario's patterns are fetched", async () => {
  writeFileSync(join(folder, "a glider.rle"), "x = 3, y = 3\nbo$2bo$3o!");
  writeFileSync(join(folder, "one.toml"), 'size = 20\n[[faction]]\nname = "<b>"\n[start]\npattern = "a glider.rle"');
  const expected = warlife("run", join(folder, "one.toml"), "--generations", "8");
  const result = await advanced(page, { src: "../files/one.toml" }, 3, 5);
  assert.deepEqual(Object.keys(result), Object.keys(expected));
  assert.deepEqual([result.engine, result.generation, result.digest], ["cpu", 8, expected.digest]);
});

test("a pattern on the plane jumps", async () => {
  const result = await advanced(page, { src: "../workloads/gun.rle" }, 900_000_000);
  assert.deepEqual([result.engine, result.digest, result.factions[0].population], ["hash", null, 150_000_036]);
  await expectDesktops(page, "hash", "fronts.toml", "--size 90x70 --edges unbounded", 500, 277);
});

test("ready rejects with the cause", async () => {
  writeFileSync(join(folder, "bad.toml"), 'size = 20\n[[faction]]\nname = "Red"\nrule = "B9"');
  for (const [attributes, cause] of [
    [{ src: "../files/bad.toml" }, /bad.toml:4.*0 to 8/],
    [{ src: "../files/none.toml" }, /none.toml: cannot be fetched/],
    [{ src: "spiral" }, /did you mean/],
    [{ src: "war", engine: "gl" }, /engine/],
    [{ src: "war", options: "--size 16385" }, /at most 16,384/],
    [{ src: "war", options: "--output war.gif" }, /--output/],
  ])
    await assert.rejects(advanced(page, attributes), cause);
  await assert.rejects(advanced(page, { src: "xq4_153" }, -1), /-1/);
});

test("without WebGPU, or without JSPI, cpu runs and webgpu says why not", async () => {
  for (const [inWorker, cause] of [
    [() => delete Object.getPrototypeOf(navigator).gpu, /no WebGPU/],
    [() => delete WebAssembly.Suspending, /JSPI/],
  ]) {
    const older = await blank(inWorker);
    assert.equal((await expectDesktops(older, "auto", "war", "--size 2048", 20)).engine, "cpu");
    await assert.rejects(advanced(older, { src: "life", engine: "webgpu" }), cause);
    await older.close();
  }
});

const WRONG_STORE = String.raw`/result\[(v\d+) \+ 0\] = /g`;

for (const [name, fault, cause] of [
  ["is sound", "", null],
  ["compiles nothing", `miscompile("fn main", "fn main fn")`, /does not compile/],
  ["fails its check", `miscompile(${WRONG_STORE}, "$& ~")`, /failed its check/],
  [
    "goes wrong only in a large world",
    `miscompile(${WRONG_STORE}, "$& select(0u, ~0u, settings.height > 999) ^ ")`,
    /failed its audit/,
  ],
  [
    "is lost on the way",
    `let passes = 0, device;
     alter(GPUDevice, "createCommandEncoder", function (real) { device = this; return real(); });
     alter(GPUComputePassEncoder, "dispatchWorkgroups", (real, x, y) => { if (x > 30 && ++passes === 8) device.destroy(); real(x, y); })`,
    /lost/,
  ],
]) {
  test(`auto gives the right cells on a card that ${name}`, async () => {
    const mocked = await blank(cardWith(fault));
    const result = await expectDesktops(mocked, "auto", "life", "--size 2048", 1, 25, 25, 25, 25);
    // A sound card may yet lose a race, which short calls only put off.
    if (cause) assert.equal(result.engine, "cpu");
    assert.match(result.fallback_reason ?? "", cause ?? /^$/);
    await mocked.close();
  });
}

test("the shapes for a card are exact", async () => {
  await expectFused(cardWith(FEW_PASSES), "webgpu", "life", "--size 2048x1024", 961);
  await expectFused(cardWith(FEW_PASSES), "webgpu", "immigration", "--size 2010x1000 --edges dead", 1001);
});
