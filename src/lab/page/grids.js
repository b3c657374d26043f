// Drawing in squares: the matrix of all pairs, and a sweep's phase diagram.

/**
 * A colour between the page's and another, at a strength from 0 to 1. @param {string} colour @param {number} strength
 */
function tint(colour, strength) {
  return `rgb(${channels('#2a2f3e').map((from, at) => from + (channels(colour)[at] - from) * strength)})`;
}

/**
 * A square for each two names, in the given order. `cell` gives its lead, from -1 to 1, and its lines of text.
 * @param {string[]} names @param {number[]} order @param {string} label
 * @param {{cell: Function, title: Function, onChoice: Function}} look
 */
function matrix(names, order, label, {cell, title, onChoice}) {
  const side = Math.max(2, Math.min(64, Math.floor(470 / names.length)));
  const edge = side >= 12 ? 16 + 7.5 * Math.max(...names.map(name => name.length)) : 0;
  const {canvas, pen, pointer} = surface(edge + side * names.length, edge + side * names.length, label);
  order.forEach((own, row) => {
    order.forEach((other, column) => {
      if (own === other) return;
      const {lead, lines} = cell(own, other, side);
      const [left, top, gap] = [edge + column * side, edge + row * side, side > 5 ? 1 : 0];
      Object.assign(pen, {fillStyle: tint(lead > 0 ? '#1f8f78' : '#b0552b', Math.abs(lead)), textAlign: 'center'});
      pen.fillRect(left, top, side - gap, side - gap);
      pen.fillStyle = '#fff';
      lines.forEach(
          (text, line) =>
              pen.fillText(text, left + side / 2, top + side / 2 + 15 * line - 7.5 * (lines.length - 1), side - 4));
    });
    if (edge === 0) return;
    Object.assign(pen, {fillStyle: '#dde1ea', textAlign: 'right'});
    pen.fillText(names[own], edge - 6, edge + (row + 0.5) * side);
    pen.save();
    pen.rotate(-Math.PI / 2);
    pen.textAlign = 'left';
    pen.fillText(names[own], 6 - edge, edge + (row + 0.5) * side);
    pen.restore();
  });
  const pairAt = event => {
    const [other, own] = pointer(event).map(at => order[Math.floor((at - edge) / side)]);
    return own === undefined || other === undefined || own === other ? null : [own, other];
  };
  canvas.onmousemove = event => {
    const at = pairAt(event);
    canvas.style.cursor = at ? 'pointer' : '';
    canvas.title = at ? title(...at) : '';
  };
  canvas.onclick = event => pairAt(event) && onChoice(...pairAt(event));
  return canvas;
}

/**
 * Who leads in each setting, over two of the options that the sweep varies; nothing if it varies fewer.
 * @param {(setting: object) => {name: string, colour: string, strength: number, text: string}} leaderIn
 * @param {(index: number) => void} onChoice
 */
function phaseDiagram(leaderIn, onChoice) {
  const parts = data.settings.map(settingParts);
  const valuesOf = option => [...new Set(parts.map(own => own[option]))];
  const options = Object.keys(parts[0]).filter(option => valuesOf(option).length > 1);
  if (options.length < 2) return box('');
  const fixedAt = {...parts[0]};
  let [across, down] = options;
  const diagram = box('');
  const square = (column, row) => {
    const wanted = {...fixedAt, [across]: column, [down]: row};
    const index = parts.findIndex(own => options.every(option => own[option] === wanted[option]));
    const {name, colour, strength, text} = leaderIn(data.settings[index]);
    return make(
        'td', {style: `background: ${tint(colour, 0.6 * strength)}`},
        make('button', {onclick: () => onChoice(index)}, name, make('br'), text));
  };
  const choose = (newAcross, newDown) => {
    [across, down] = [newAcross, newDown];
    const others = options.filter(option => option !== across && option !== down)
                       .map(option => chooser(option, valuesOf(option), index => {
                              fixedAt[option] = valuesOf(option)[index];
                              choose(across, down);
                            }, valuesOf(option).indexOf(fixedAt[option])));
    diagram.replaceChildren(
        box('row',
            chooser(
                'Across', options, index => choose(options[index], options[index] === down ? across : down),
                options.indexOf(across)),
            chooser(
                'Down', options, index => choose(options[index] === across ? down : across, options[index]),
                options.indexOf(down)),
            ...others),
        box('scroll',
            make(
                'table', {className: 'phases'},
                make('tr', {}, make('th'), ...valuesOf(across).map(value => make('th', {}, value))),
                ...valuesOf(down).map(
                    row =>
                        make('tr', {}, make('th', {}, row), ...valuesOf(across).map(column => square(column, row)))))));
  };
  choose(across, down);
  return box(
      '', heading('Phase diagram'),
      note('Who leads in each setting; the stronger the colour, the clearer the lead. Click for that setting.'),
      diagram);
}
