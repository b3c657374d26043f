// The page's main jobs, done as a person does them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build, cardWith, DESKTOP, freshPage, launch, PHONE, root, scratchFolder, serve, warlife } from "./support.mjs";

const folder = scratchFolder();
const downloads = scratchFolder();
const site = `${await serve()}/site/`;
const plain = await launch("chromium", false);
const withGpu = await launch("chromium", true);
after(() => Promise.all([plain.close(), withGpu.close()]));

const control = (page, name, role) => page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
const press = (page, name) => control(page, name, "button").click();
const choose = (page, name, value) => control(page, name, "combobox").fill(value);
const shows = (page, text) => page.waitForFunction((own) => document.body.innerText.includes(own), {}, text);
const generation = (page) => page.$eval(".clock b", (clock) => Number(clock.textContent.replaceAll(",", "")));
const reaches = (page, least) =>
  page.waitForFunction(
    (own) => Number(document.querySelector(".clock b")?.textContent.replaceAll(",", "")) >= own,
    {},
    least,
  );
const addressHas = (page, text) => page.waitForFunction((own) => location.hash.includes(own), {}, text);

async function type(page, name, text) {
  await control(page, name, "textbox").fill(text);
  await page.keyboard.press("Enter");
}

async function open(browser, address, options) {
  const page = await freshPage(browser, address, { downloads, ...options });
  await page.waitForSelector(".faction");
  return page;
}

async function close(page) {
  assert.deepEqual(page.errors, []);
  await page.close();
}

/** Saves from the Share dialog, and gives the file's new place and the link. */
async function saved(page, label) {
  await press(page, "Share");
  await press(page, label);
  // Chromium keeps the name with an empty file, and moves the download over it when that is whole.
  const isWhole = (own) =>
    !/crdownload$|^[.]/.test(own) && statSync(join(downloads, own), { throwIfNoEntry: false })?.size > 0;
  let name;
  for (let tries = 0; !(name = readdirSync(downloads).find(isWhole)); ++tries) {
    assert.ok(tries < 2000, await page.$eval("dialog", (dialog) => dialog.innerText));
    await sleep(50);
  }
  copyFileSync(join(downloads, name), join(folder, name));
  rmSync(join(downloads, name));
  const link = await page.evaluate(() => document.querySelector("dialog textarea")?.value);
  await press(page, "Close");
  return { file: join(folder, name), link };
}

const stateOf = (source) => {
  const { digest, generation, factions } = warlife("run", source, "--generations", "0");
  return { digest, generation, factions };
};
const stateOfPage = async (page) => stateOf((await saved(page, "Snapshot")).file);
const linkTo = (...words) =>
  warlife("run", ...words, "--link")
    .link.replace(/.*#/, "#")
    .replace("runs=true", "runs=false");

async function dragOnMap(page) {
  const { x, y, width, height } = await (await page.$(".map canvas")).boundingBox();
  const [from, to] = [0.3, 0.6].map((share) => [x + share * width, y + share * height]);
  if (page.viewport().hasTouch) {
    const finger = await page.touchscreen.touchStart(...from);
    await finger.move(...to);
    return finger.end();
  }
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  return page.mouse.up();
}

/** Waits for factions' colours in the middle of the map. A picture can come later than the clock and the address. */
const showsCells = (page) =>
  page.waitForFunction(() => {
    const canvas = document.querySelector(".map canvas");
    const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 - 50, canvas.height / 2 - 50, 100, 100);
    return data.filter((value, index) => index % 4 !== 3 && value > 150).length > 200;
  });

test("the site is small, and asks nothing of another origin", async () => {
  assert.ok(gzipSync(readFileSync(join(build, "web/warlife.js"))).length < 1_400_000);
  const page = await open(plain, site);
  await shows(page, "Red hunts Blue");
  await reaches(page, 5);
  const asked = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
  assert.deepEqual(
    asked.filter((name) => !name.startsWith(site) && !name.startsWith("blob:")),
    [],
  );
  await close(page);
});

for (const [engine, browser] of [
  ["cpu", plain],
  ["webgpu", withGpu],
]) {
  for (const [screen, viewport] of [
    ["desktop", DESKTOP],
    ["phone", PHONE],
  ]) {
    test(`a war designed on ${engine} at a ${screen}'s size opens from its link`, async () => {
      const page = await open(
        browser,
        `${site}?engine=${engine}${linkTo("war", "--size", "400x300", "--until", "20")}`,
        { viewport },
      );
      await reaches(page, 20);
      await press(page, "Factions");
      await type(page, "Name", "<i>Ember</i> & co");
      await shows(page, "<i>Ember</i> & co");
      await type(page, "Rule", "B9");
      await shows(page, "0 to 8");
      await type(page, "Rule", "HighLife");
      await type(page, "Spontaneous: 1 in", "5000");
      await press(page, "Add a faction");
      await press(page, "Diplomacy");
      await choose(page, "<i>Ember</i> & co to Blue", "0");
      await shows(page, "<i>Ember</i> & co hunts Blue");
      await press(page, "Place");
      await page.waitForSelector(".brush");
      await dragOnMap(page);
      await press(page, "Fast-forward");
      await type(page, "Generations", "40");
      await reaches(page, 60);
      await press(page, "More");
      await shows(page, `Running on ${engine}`);
      await showsCells(page);
      assert.ok(
        await page.evaluate(() =>
          [...document.querySelectorAll("button")].every(
            (button) => button.getBoundingClientRect().right <= innerWidth,
          ),
        ),
      );

      const { file, link } = await saved(page, "Snapshot");
      const state = stateOf(file);
      assert.deepEqual([state.generation, state.factions.length, state.factions[0].rule], [60, 5, "B36/S23"]);
      assert.deepEqual(stateOf(link), state);
      await close(page);

      const second = await open(plain, link);
      await reaches(second, 60);
      assert.deepEqual(await stateOfPage(second), state);
      await close(second);
    });
  }
}

test("the map that the device draws is the one that the host paints", async () => {
  const inWorker = () => (globalThis.ImageData = undefined); // which only the host's pictures need
  for (const view of ["zoom=3&x=10&y=10", "zoom=0.2&x=300&y=200"]) {
    const link = linkTo("war", "--size", "601x403", "--until", "30").replace("&war=", `&${view}&war=`);
    const pictures = [];
    for (const engine of ["cpu", "webgpu"]) {
      const page = await open(withGpu, `${site}?engine=${engine}${link}`, engine === "webgpu" && { inWorker });
      await addressHas(page, "generation=30&runs=false&speed");
      await showsCells(page);
      pictures.push(await page.$eval(".map canvas", (canvas) => canvas.toDataURL()));
      await close(page);
    }
    assert.ok(pictures[0] === pictures[1], view);
  }
});

for (const [name, inWorker] of [
  [
    "its device is lost",
    cardWith(`alter(OffscreenCanvas, "transferToImageBitmap", function (real) {
     if (++self.pictures > 3) this.getContext("webgpu").getConfiguration().device.destroy();
     return real();
   });
   self.pictures = 0;`),
  ],
  ["it has no JSPI", () => delete WebAssembly.Suspending],
]) {
  test(`a war goes on, and is exact, when ${name}`, async () => {
    const link = linkTo("war", "--size", "2048", "--until", "0").replace("runs=false", "runs=true");
    const page = await open(withGpu, site + link, { inWorker });
    await press(page, "More");
    await shows(page, "Running on cpu");
    await reaches(page, (await generation(page)) + 50);
    await press(page, "Pause");
    const state = await stateOfPage(page);
    assert.equal(state.digest, warlife("run", "war", "--size", "2048", "--until", String(state.generation)).digest);
    assert.equal(await page.$(".notice.error"), null);
    await close(page);
  });
}

test("a reload keeps a world that no link holds, and its undo steps", async () => {
  warlife("run", "war", "--size", "1600", "--until", "7", "--output", join(folder, "large.wol"));
  const page = await open(plain, site);
  await press(page, "More");
  await (await page.$("input[type=file]")).uploadFile(join(folder, "large.wol"));
  await shows(page, "All fight");
  await press(page, "Erase");
  await page.waitForSelector(".brush");
  await dragOnMap(page);
  await page.waitForSelector('button[title^="Undo Erase"]');
  const { file, link } = await saved(page, "Snapshot");
  const edited = stateOf(file);
  assert.equal(link, undefined);

  await page.reload();
  await page.waitForSelector('button[title^="Undo Erase"]');
  assert.deepEqual(await stateOfPage(page), edited);
  await press(page, "Undo");
  assert.deepEqual(await stateOfPage(page), stateOf(join(folder, "large.wol")));
  assert.notDeepEqual(edited, stateOf(join(folder, "large.wol")));
  await close(page);
});

test("the wall tool adds a wall, which a new war keeps", async () => {
  const page = await open(plain, site + linkTo("war", "--size", "300", "--until", "20"));
  await press(page, "Wall");
  await page.waitForSelector(".brush");
  await dragOnMap(page);
  await page.waitForSelector('button[title^="Undo Wall"]');
  const wall = async () => warlife("run", (await saved(page, "Snapshot")).file, "--generations", "0").factions.at(-1);
  const built = await wall();
  assert.ok(built.rule === "wall" && built.population > 0);
  await press(page, "Randomise");
  await page.waitForSelector('button[title^="Undo Randomise"]');
  assert.deepEqual(await wall(), built);
  await close(page);
});

test("the address drops an edit that a run has passed by, and Back returns from the gallery", async () => {
  const page = await open(plain, site + linkTo("war", "--size", "300", "--until", "20"));
  await press(page, "Erase");
  await page.waitForSelector(".brush");
  await dragOnMap(page);
  await press(page, "Step back");
  await addressHas(page, "generation=19&");
  await press(page, "Fast-forward");
  await type(page, "Generations", "11");
  await addressHas(page, "generation=30&");
  const state = await stateOfPage(page);
  assert.deepEqual(stateOf(await page.evaluate(() => location.href)), state);

  await press(page, "Add a faction");
  await page.waitForSelector('button[title^="Undo Add faction"]');
  await press(page, "Gallery");
  await page.locator(".gallery ::-p-text(spirals)").click();
  await reaches(page, 60);
  await page.evaluate(() => history.back());
  await page.waitForSelector('button[title^="Undo Add faction"]');
  assert.equal((await stateOfPage(page)).factions.length, 5);
  await close(page);
});

test("the keyboard alone pastes, steps, zooms and has a cell explained", async () => {
  const page = await open(plain, site);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x = 3, y = 1, rule = B3/S23\n3o!");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await page.waitForFunction(() => document.querySelectorAll(".faction").length === 1);
  for (const key of [".", ".", ","]) await page.keyboard.press(key);
  await addressHas(page, "generation=1&runs=false");
  while (!(await page.evaluate(() => document.activeElement.matches(".map canvas")))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, "survives");
  await page.keyboard.press("+");
  await addressHas(page, "zoom=48");
  await close(page);
});

test("two fingers zoom, and draw nothing", async () => {
  const page = await open(plain, site + linkTo("spirals", "--until", "1"), { viewport: PHONE });
  await press(page, "Place");
  await page.waitForSelector(".brush");
  const fingers = [await page.touchscreen.touchStart(150, 300), await page.touchscreen.touchStart(190, 300)];
  await fingers[1].move(310, 300);
  for (const finger of fingers) await finger.end();
  await addressHas(page, "zoom=4&");
  assert.equal(await page.$('button[title^="Undo Place"]'), null);
  await close(page);
});

test("saved pages play offline, and other files open on the desktop", async () => {
  const { digest } = warlife("run", "herds", "--size", "256", "--until", "30", "--output", join(folder, "herds.html"));
  const page = await open(plain, pathToFileURL(join(folder, "herds.html")).href);
  await reaches(page, 31);
  await press(page, "Fast-forward");
  await control(page, "Generations", "textbox").fill("30");
  await press(page, "Go to this generation");
  await addressHas(page, "generation=30&runs=false");
  assert.equal((await stateOfPage(page)).digest, digest);
  assert.equal(warlife("run", (await saved(page, "Scenario")).file, "--until", "30").digest, digest);
  assert.equal(
    readFileSync((await saved(page, "Picture")).file)
      .subarray(1, 4)
      .toString(),
    "PNG",
  );

  const again = await open(plain, pathToFileURL((await saved(page, "Web page")).file).href);
  await reaches(again, 30);
  assert.equal((await stateOfPage(again)).digest, digest);
  await press(again, "Randomise");
  await press(again, "More");
  await addressHas(again, "generation=0&");
  await (await again.$("input[type=file]")).uploadFile(join(folder, "herds.html"));
  await reaches(again, 30);
  await Promise.all([close(page), close(again)]);
});

test("a program without the player says how to get it, and still writes reports", () => {
  const alone = join(scratchFolder(), "warlife");
  copyFileSync(join(build, "warlife"), alone);
  const run = (...words) => execFileSync(alone, words, { cwd: folder, stdio: "pipe" });
  assert.throws(() => run("run", "life", "--output", "alone.html"), /scripts.web --build/);
  assert.ok(!existsSync(join(folder, "alone.html")));
  run("tournament", "Life", "Maze", "--size", "64", "--trials", "2", "--output", "alone.html");
  assert.match(readFileSync(join(folder, "alone.html"), "utf8"), /"sketches":\["[\w-]{99}/);
});

test("a report's game, and a notebook's world, play where they are", async () => {
  const reports = { rules: ["Life", "Maze"], file: [join(root, "scenarios/herds.toml"), "--generations", "50"] };
  for (const [name, words] of Object.entries(reports)) {
    warlife("tournament", ...words, "--size", "128", "--trials", "2", "--output", join(folder, `${name}.html`));
    const page = await freshPage(plain, pathToFileURL(join(folder, `${name}.html`)).href);
    await press(page, "Play it here");
    const command = await page.$eval("warlife-world + .command code", (code) => code.textContent);
    const { digest, generation } = await page.$eval("warlife-world", (world) => world.advance(10));
    assert.equal(digest, warlife("run", ...command.split(" ").slice(2), "--until", String(generation)).digest);
    await close(page);
  }

  const script =
    "import warlife; world = warlife.World('flames', size=200); world.advance(9); print(world._repr_html_())";
  const env = { ...process.env, PYTHONPATH: join(build, "python") };
  writeFileSync(
    join(folder, "cell.html"),
    execFileSync("/usr/bin/python3", ["-B", "-c", script], { env, maxBuffer: 1e8 }),
  );
  const page = await freshPage(plain, pathToFileURL(join(folder, "cell.html")).href);
  const { digest } = await page.$eval("warlife-world", (world) => world.advance(6));
  assert.equal(digest, warlife("run", "flames", "--size", "200", "--until", "15").digest);
  await close(page);
});

test("a stranger's link cannot keep the page busy, and a broken one says so", async () => {
  const link = linkTo("life", "--size", "2048", "--until", "0");
  const page = await open(plain, site + link.replace("generation=0", "generation=1e12"));
  await press(page, "Go there");
  await reaches(page, 1);
  await press(page, "Stop");
  await control(page, "Go there", "button").wait();
  assert.ok((await generation(page)) < 1e12);
  await close(page);

  const broken = await open(plain, site + link.slice(0, -20));
  await shows(broken, "truncated or damaged");
  await reaches(broken, 2);
  await close(broken);
});

async function playAt(page, ...cells) {
  for (const [x, y] of cells) {
    const board = await page.waitForSelector(".board.live");
    const stones = (await page.$$(".stone")).length;
    const place = await board.evaluate(
      (own, x, y) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(own.getScreenCTM()).toJSON(),
      x,
      y,
    );
    await page.mouse.click(place.x, place.y);
    await page.waitForFunction((before) => document.querySelectorAll(".stone").length !== before, {}, stones);
  }
}

async function startDuel(page, opponent, kind) {
  await press(page, "Duel");
  await choose(page, "Against", opponent);
  await choose(page, "The game", kind);
  await press(page, "Start");
}

const GLIDER = [
  [4, 3],
  [5, 4],
  [3, 5],
  [4, 5],
  [5, 5],
];

test("a static duel goes to a friend by link, and its end comes back", async () => {
  const page = await open(plain, site, { viewport: PHONE });
  await startDuel(page, "friend", "static");
  await playAt(page, ...GLIDER);
  const linkOf = async (own) => {
    await own.waitForFunction(() => document.querySelector("textarea")?.value.includes("duel="));
    return own.$eval("textarea", (box) => box.value);
  };
  const friend = await freshPage(plain, await linkOf(page));
  await shows(friend, "Black: You");
  await playAt(friend, [0, 0], [8, 0], [0, 8]);
  await shows(friend, "White wins");
  const ending = await linkOf(friend);
  assert.equal(warlife("duel", "judge", ending).end, "extinction");
  await page.goto(ending);
  await shows(page, "White wins");
  await Promise.all([close(page), close(friend)]);
});

test("the computer answers in a dynamic duel, and a reload keeps the game", async () => {
  const page = await open(plain, site);
  await startDuel(page, "gentle", "roomy");
  await playAt(page, ...GLIDER, [8, 8], [8, 9], [9, 8]);
  await shows(page, "White to move");
  await shows(page, "Generation 2");
  const stones = () => page.$$eval(".stone", (all) => all.map((stone) => stone.outerHTML).sort());
  const before = await stones();
  await page.reload();
  await shows(page, "White to move");
  assert.deepEqual(await stones(), before);
  await close(page);
});

test("the gallery opens a war, and Measure my GPU verifies both engines", async () => {
  const page = await open(withGpu, site);
  await press(page, "Gallery");
  await page.locator(".gallery ::-p-text(betrayal)").click();
  await page.waitForFunction(() => !document.body.innerText.includes("Red hunts Blue"));
  await press(page, "More");
  await press(page, "Measure my GPU");
  const report = await (await page.waitForSelector("dialog textarea")).evaluate((box) => box.value);
  assert.equal(report.match(/(life|war): exact, .*cells\/s/g).length, 4, report);
  await close(page);
});
