// Times the browser's engines beside the desktop's, in turns, and gives the medians and their ratios. See bench/web.

import { join } from "node:path";
import { advanced, freshPage, launch, root, serve, warlife } from "./tests/support.mjs";

const [name = "chromium", ...wanted] = process.argv.slice(2);
const ROUNDS = 3;
const base = await serve({ workloads: join(root, "bench/workloads") });
const browser = await launch(name, true);
const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];
const wants = (part) => wanted.length === 0 || wanted.includes(part);

const page = await freshPage(browser, `${base}/blank/`);
console.log(`${await browser.version()}\nscenario engine   browser G/s desktop G/s  ratio`);
for (const [engine, peer, generations] of [
  ["cpu", ["cpu", "--threads", "1"], 480],
  ["webgpu", ["gl"], 480],
]) {
  for (const workload of wants(engine) ? ["life", "fronts"] : []) {
    const rates = [[], []];
    for (let round = 0; round < ROUNDS; ++round) {
      const file = join(root, `bench/workloads/${workload}.toml`);
      const own = await advanced(
        page,
        { src: `../workloads/${workload}.toml`, options: "--size 4096", engine },
        generations,
      );
      const desktop = warlife("run", file, "--size", "4096", "--generations", String(generations), "--engine", ...peer);
      if (own.digest !== desktop.digest) throw new Error(`${engine} differs from the desktop on ${workload}`);
      [own, desktop].forEach((result, index) => rates[index].push(result.cells_per_second / 1e9));
    }
    const figures = [...rates.map(median), median(rates[0].map((rate, round) => rate / rates[1][round]))];
    console.log(
      workload.padEnd(8),
      engine.padEnd(7),
      ...figures.map((figure, index) => figure.toFixed(2).padStart(index < 2 ? 11 : 6)),
    );
  }
}

if (wants("largest")) {
  const { digest } = warlife("run", "war", "--size", "16384", "--generations", "12", "--engine", "cpu");
  for (const engine of ["cpu", "webgpu"]) {
    const began = performance.now();
    const own = await advanced(page, { src: "war", options: "--size 16384", engine }, 12);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    console.log(
      `war at 16384 on ${engine}: ${own.digest === digest ? "exact" : "WRONG"}; made and stepped 12 times in ${seconds} s`,
    );
  }
}
await page.close();

if (wants("opening")) {
  const times = [];
  for (let round = 0; round < ROUNDS; ++round) {
    const opened = await freshPage(browser, `${base}/site/`);
    await opened.waitForFunction(
      () =>
        Number(document.querySelector(".clock b")?.textContent) >= 2 && document.querySelector(".chart")?.width !== 300,
    );
    times.push(await opened.evaluate(() => performance.now() / 1000));
    await opened.close();
  }
  console.log(`From the address to a moving war, in a fresh profile: ${median(times).toFixed(2)} s`);
}
await browser.close();
