// Holds the browser's engines against the desktop on each scenario in some folders.
// usage: node agree.mjs BROWSER ENGINE[,ENGINE] GENERATIONS FOLDER...

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { advanced, freshPage, launch, serve, warlife } from "./support.mjs";

const [name, engines, generations, ...folders] = process.argv.slice(2);
const browser = await launch(name, true);
const page = await freshPage(browser, `${await serve({ ...folders })}/blank/`);
let [passed, failed] = [0, 0];
for (const [index, folder] of folders.entries()) {
  for (const file of readdirSync(folder).filter((own) => own.endsWith(".toml"))) {
    const expected = warlife("run", join(folder, file), "--generations", generations).digest;
    for (const engine of engines.split(",")) {
      const result = await advanced(page, { src: `../${index}/${file}`, engine }, Number(generations)).catch(String);
      if (result.digest === expected) ++passed;
      else console.error(`${file} on ${engine}: ${result.digest ?? result}, not ${expected} (${++failed})`);
    }
  }
}
await browser.close();
console.log(`${name}: ${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
