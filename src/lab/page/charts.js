// Drawing: axes, scatter plots, and the sketches of runs that src/lab/results.hpp describes.

const WELL = '#0e1016';
const QUIET = '#959cb0';

const channels = colour => [1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16));

/** A sharp canvas, drawn in CSS pixels. @param {number} width @param {number} height @param {string} label */
function surface(width, height, label) {
  const ratio = Math.ceil(devicePixelRatio);
  const canvas = make(
      'canvas',
      {width: width * ratio, height: height * ratio, style: `width: ${width}px`, role: 'img', ariaLabel: label});
  const pen = canvas.getContext('2d');
  pen.scale(ratio, ratio);
  pen.font = '12px system-ui, sans-serif';
  pen.textBaseline = 'middle';
  const pointer = event => [event.offsetX, event.offsetY].map(offset => offset * width / canvas.clientWidth);
  return {canvas, pen, pointer};
}

/** @typedef {{title: string, least: number, most: number}} Axis @param {Axis} across @param {Axis} up */
function axes(width, height, across, up) {
  const plot = surface(width, height, `${up.title} against ${across.title}`);
  const {pen} = plot;
  const [left, top, right, bottom] = [58, 8, width - 18, height - 38];
  const x = value => left + 5 + (right - left - 10) * (value - across.least) / (across.most - across.least || 1);
  const y = value => bottom - 5 - (bottom - top - 10) * (value - up.least) / (up.most - up.least || 1);
  const ticks = ({least, most}, count) => {
    const rough = (most - least || 1) / count;
    const step = [1, 2, 5, 10].map(digit => digit * 10 ** Math.floor(Math.log10(rough))).find(size => size >= rough);
    const first = Math.ceil(least / step - 1e-9);
    return Array.from({length: Math.floor(most / step + 1e-9) - first + 1}, (_, n) => +((first + n) * step).toFixed(8));
  };
  const mark = (text, textX, textY, ...line) => {
    pen.fillStyle = '#272b38';
    pen.fillRect(...line);
    pen.fillStyle = QUIET;
    pen.fillText(text, textX, textY);
  };
  pen.fillStyle = WELL;
  pen.fillRect(left, top, right - left, bottom - top);
  pen.textAlign = 'right';
  for (const value of ticks(up, height / 45))
    mark(value, left - 6, y(value), left, Math.round(y(value)), right - left, 1);
  pen.textAlign = 'center';
  for (const value of ticks(across, width / 70))
    mark(value, x(value), bottom + 11, Math.round(x(value)), top, 1, bottom - top);
  pen.fillText(across.title, (left + right) / 2, height - 9);
  pen.save();
  pen.rotate(-Math.PI / 2);
  pen.fillText(up.title, -(top + bottom) / 2, 8);
  pen.restore();
  return {...plot, x, y, right};
}

/**
 * Points that can be pointed at and clicked. An axis here has a `value` for each row, which may be null.
 * @param {any[]} rows @param {{colour: Function, name: Function, onChoice?: Function}} look
 */
function scatter(width, height, rows, across, up, {colour, name, onChoice}) {
  const shown = rows.filter(row => across.value(row) !== null && up.value(row) !== null);
  const ranged = ({title, value}) => ({
    title,
    least: shown.reduce((least, row) => Math.min(least, value(row)), 0),
    most: shown.reduce((most, row) => Math.max(most, value(row)), 0),
  });
  const {canvas, pen, pointer, x, y, right} = axes(width, height, ranged(across), ranged(up));
  const xs = Float32Array.from(shown, row => x(across.value(row)));
  const ys = Float32Array.from(shown, row => y(up.value(row)));
  const side = shown.length > 20000 ? 1.5 : shown.length > 500 ? 3 : 7;
  pen.globalAlpha = shown.length > 500 ? 0.55 : 1;
  const drawn = new Set();  // a spot that is taken in this colour needs no second point
  shown.forEach((row, index) => {
    const spot = `${Math.round(2 * xs[index])} ${Math.round(2 * ys[index])} ${colour(row)}`;
    if (drawn.has(spot)) return;
    drawn.add(spot);
    pen.fillStyle = colour(row);
    pen.fillRect(xs[index] - side / 2, ys[index] - side / 2, side, side);
  });
  pen.fillStyle = '#dde1ea';
  const labelled = [];
  if (shown.length <= 24)
    shown.forEach((row, index) => {
      const length = pen.measureText(name(row)).width;
      const start = xs[index] + 8 + length > right ? xs[index] - 8 - length : xs[index] + 8;
      if (labelled.some(([from, to, at]) => from < start + length && start < to && Math.abs(at - ys[index]) < 12))
        return;
      labelled.push([start, start + length, ys[index]]);
      pen.fillText(name(row), start + length / 2, ys[index]);
    });
  const nearest = event => {
    const [atX, atY] = pointer(event);
    let [best, least] = [undefined, 144];
    for (let index = 0; index < xs.length; ++index) {
      const distance = (xs[index] - atX) ** 2 + (ys[index] - atY) ** 2;
      if (distance < least) [best, least] = [shown[index], distance];
    }
    return best;
  };
  canvas.onmousemove = event => {
    const row = nearest(event);
    canvas.title = row === undefined ? '' : name(row);
    canvas.style.cursor = row !== undefined && onChoice ? 'pointer' : '';
  };
  canvas.onclick = event => nearest(event) !== undefined && onChoice?.(nearest(event));
  return canvas;
}

const bytesOf = sketch => atob(sketch.replaceAll('-', '+').replaceAll('_', '/'));

/** How a run ended. `colours` are by state. @param {string} sketch @param {string[]} colours */
function thumbnail(sketch, {width, height, planes, samples}, colours, side) {
  const bytes = bytesOf(sketch).slice(samples * colours.length);
  const style = `width: ${Math.max(1, side * width / Math.max(width, height))}px`;
  const canvas = make('canvas', {width, height, className: 'thumbnail', style, role: 'img', ariaLabel: 'The end'});
  const image = new ImageData(width, height);
  const palette = [WELL, ...colours].map(colour => [...channels(colour), 255]);
  for (let pixel = 0; pixel < width * height; ++pixel) {
    let state = 0;
    for (let plane = 0; plane < planes; ++plane)
      state |= (bytes.charCodeAt(plane * bytes.length / planes + (pixel >> 3)) >> (pixel & 7) & 1) << plane;
    image.data.set(palette[state], 4 * pixel);
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

/** Each faction's density over some runs, the last of which stands out. @param {string[]} sketches */
function curves(sketches, {samples}, colours, generations, width, height) {
  const lines = sketches.map(bytesOf).map(
      bytes => colours.map(
          (_, faction) => Array.from(
              {length: samples}, (_, sample) => (bytes.charCodeAt(sample * colours.length + faction) / 255) ** 2)));
  const most = lines.flat(2).reduce((first, second) => Math.max(first, second), 0.01);
  const {canvas, pen, x, y} =
      axes(width, height, {title: 'Generation', least: 0, most: generations}, {title: 'Density', least: 0, most});
  lines.forEach((run, index) => run.forEach((line, faction) => {
    const isLast = index === lines.length - 1;
    Object.assign(pen, {strokeStyle: colours[faction], lineWidth: isLast ? 2 : 1, globalAlpha: isLast ? 1 : 0.16});
    pen.beginPath();
    line.forEach((value, sample) => pen.lineTo(x(Math.floor(generations * sample / (samples - 1))), y(value)));
    pen.stroke();
  }));
  return canvas;
}

/** One run close up: its end, its curves over those of `others`, and how to see it. */
function closeUp({title, legend, sketch, others = [], format, colours, generations, view, link}) {
  const pictures = sketch === '' ?
      note('In a study this large, only the first seeds have pictures.') :
      box('row', thumbnail(sketch, format, colours, 192),
          curves([...others.filter(Boolean).slice(0, 64), sketch], format, colours, generations, 340, 200));
  return box(
      'card', make('h3', {}, title), box('row', ...legend), pictures, playable(view, link),
      note(`The command opens it in the viewer. Add --until ${generations} to go to its end.`));
}
