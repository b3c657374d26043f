// The report of a survey. A row is a rule's place in the columns.

const CLASS_COLOURS = ['#6b7284', '#f2f2f2', '#3d8bff', '#5ce6c8', '#c86ec8', '#ffd84a', '#f0543c'];
const CELLS = ['#e8ebf2'];
const {columns, runs} = data;
const everyRow = columns.rule.map((_, row) => row);
const classOf = row => swatch(CLASS_COLOURS[columns.class[row]], data.classes[columns.class[row]]);

const share = (title, key, help) => ({title, help, value: row => columns[key][row] / 1e4, show: fixed(4)});
const ifSettled = (title, key, help) =>
    ({title, help, value: row => columns[key][row] < 0 ? null : columns[key][row], show: fixed(0)});
const MEASURES = [
  share('Density', 'density', 'the share of cells that live at the end'),
  share('Activity', 'activity', 'the share that changed in the last step'),
  share('Entropy', 'entropy', 'of 2 × 2 blocks, in bits a cell'),
  share('Damage', 'damage', 'the share that end otherwise if one cell starts flipped'),
  {
    title: 'Settled',
    help: 'the soups that came to repeat exactly',
    value: row => columns.settled[row],
    show: settled => `${settled} of ${data.trials}`
  },
  ifSettled('After', 'settle_time', 'the mean time to settle, of those soups alone'),
  ifSettled('Period', 'period', 'their commonest period'),
];

const view = {
  text: '',
  hidden: new Set(),
  across: 0,
  up: 1,
  rows: everyRow
};
const [detail, plot] = [box(''), box('')];

const table = new Table(
    [
      {
        title: 'Rule',
        value: row => columns.rule[row],
        text: true,
        show: (rule, row) => make('span', {}, thumbnail(runs.sketches[row], runs.format, CELLS, 32), `  ${rule}`)
      },
      {title: 'Class (heuristic)', value: row => columns.class[row], show: (_, row) => classOf(row), text: true},
      ...MEASURES,
    ],
    everyRow, row => {
      const isCut = runs.format.width < data.width || runs.format.height < data.height;
      detail.replaceChildren(closeUp({
        title: columns.rule[row],
        sketch: runs.sketches[row],
        format: runs.format,
        colours: CELLS,
        generations: data.generations,
        legend: [
          classOf(row),
          `Pictured: seed ${seedOf(0)}${isCut ? `, a corner of ${runs.format.width} × ${runs.format.height}` : ''}`
        ],
        view: `warlife view --factions ${columns.rule[row]} ${runs.options} --seed ${seedOf(0)}`,
      }));
    }, 15);

function drawPlot() {
  plot.replaceChildren(scatter(580, 370, view.rows, MEASURES[view.across], MEASURES[view.up], {
    colour: row => CLASS_COLOURS[columns.class[row]],
    name: row => columns.rule[row],
    onChoice: row => table.choose(row),
  }));
}

function filter() {
  view.rows = everyRow.filter(row => !view.hidden.has(columns.class[row]) && columns.rule[row].includes(view.text));
  table.setRows(view.rows);
  const exact = view.rows.find(row => columns.rule[row] === view.text);
  if (exact !== undefined) table.choose(exact);
  drawPlot();
}

const search =
    make('input', {type: 'search', placeholder: 'Find a rule, such as B3/S2', ariaLabel: 'Find a rule', size: 24});
let pause;
search.oninput = () => {
  view.text = search.value.replace(/\s/g, '').toUpperCase();
  clearTimeout(pause);
  pause = setTimeout(filter, 150);
};

const classButtons = data.classes.map((name, index) => {
  const members = columns.class.filter(own => own === index).length;
  const button = make(
      'button', {ariaPressed: 'true', hidden: members === 0, title: 'Hide or show these'},
      swatch(CLASS_COLOURS[index], `${name} ${whole(members)}`));
  button.onclick = () => {
    if (!view.hidden.delete(index)) view.hidden.add(index);
    button.ariaPressed = String(!view.hidden.has(index));
    filter();
  };
  return button;
});

const axisChooser = (label, axis) => chooser(label, MEASURES.map(measure => measure.title), index => {
  view[axis] = index;
  drawPlot();
}, view[axis]);

begin(
    `A survey of ${whole(everyRow.length)} rule${everyRow.length === 1 ? '' : 's'}`,
    `Each alone on a torus: ${settingText(data)}.`);
page.append(
    box('row', search, ...classButtons),
    box('split',
        box('', plot,
            box('row', axisChooser('Up', 'up'), axisChooser('Across', 'across'), note('Click a point or a row.'))),
        detail),
    table.element,
    note(
        `${MEASURES.map(({title, help}) => `${title}: ${help}.`).join(' ')} The class is a guess from thresholds, ` +
        'and holds only for this size, fill and length.'));
table.choose(Math.max(0, columns.rule.indexOf('B3/S23')));
drawPlot();
