// The parts that every report is made of. Text only ever enters the page as text nodes.

const data = JSON.parse(document.getElementById('data').textContent);
const page = document.querySelector('main');

/** @type {(tag: string, properties?: object, ...children: (Node|string)[]) => HTMLElement} */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const box = (className, ...children) => make('div', {className}, ...children);
const note = text => make('p', {className: 'note'}, text);
const heading = text => make('h2', {}, text);
const whole = number => Math.round(number).toLocaleString('en').replace(/^-0$/, '0');
const fixed = decimals => number => number === null ? '–' : number.toFixed(decimals);
const percent = share => share === null ? '–' : `${(100 * share).toFixed(1)}%`;
const seedOf = trial => BigInt.asUintN(64, BigInt(data.seed) + BigInt(trial)).toString();
const swatch = (colour, text) =>
    make('span', {}, make('span', {className: 'swatch', style: `background: ${colour}`}), text);

/** A shell command, with a button that copies it. @param {string} text */
function command(text) {
  const code = make('code', {}, ...text.split(/( )/).map(word => word.startsWith('-') ? make('span', {}, word) : word));
  const copy = make('button', {}, 'Copy');
  copy.onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(() => copy.textContent = 'Copied', () => {});
  };
  return box('command', code, copy);
}

/**
 * A command that views a game, with a button that plays the game here instead. One plays at a time.
 * @param {string} view @param {string=} link of the scenario, where the command names its file
 */
function playable(view, link) {
  const options = link ? view.match(/--seed \d+$/)[0] : view.replace(/^warlife view /, '');
  const source = link ?? options.match(/^\w+(?= )/)?.[0];
  if (!customElements.get('warlife-world'))
    return box('', command(view), note(`With warlife's player it would play here; ${data.getting_the_player}.`));
  if (!source && !options.startsWith('--')) return command(view);
  const play = make('button', {}, 'Play it here');
  play.onclick = () => {
    const world = Object.assign(make('warlife-world'), {button: play});
    if (source) world.setAttribute('src', source);
    world.setAttribute('options', options.slice(options.indexOf('--')));
    for (const other of document.querySelectorAll('warlife-world')) other.replaceWith(other.button);
    play.replaceWith(world);
  };
  return box('', play, command(view));
}

/** A study's answer in sentences, the first of which stands out. @param {string[]} sentences */
const answer = ([first, ...rest]) =>
    box('card answer', make('h3', {}, first), ...rest.map(text => make('p', {}, text)));

/** @param {string} title @param {string} summary @param {string[]=} sentences */
function begin(title, summary, sentences) {
  document.title = `${title} – warlife`;
  const seeds = data.trials === 1 ? `Seed ${seedOf(0)}` : `Seeds ${seedOf(0)} to ${seedOf(data.trials - 1)}`;
  page.append(
      make('h1', {}, title), sentences ? answer(sentences) : '', make('p', {}, `${summary} ${seeds}.`),
      command(data.command),
      note(`This command gives the same results on any engine. Made by warlife ${data.version}.`));
}

/** A text for each option that the setting gives, by the option's name. @param {object} setting */
function settingParts(setting) {
  const named = (key, text) => `${setting[`${key}_of`]} ${text}`.trim();
  return Object.fromEntries([
    ['size', `${setting.width} × ${setting.height}`],
    ['diplomacy', setting.diplomacy],
    ['layout', setting.layout],
    ['fill', setting.fill !== null && `fill ${setting.fill}`],
    ['ties', setting.ties && `ties ${setting.ties}`],
    ['edges', setting.edges && `edges ${setting.edges}`],
    [
      'spontaneous',
      'spontaneous' in setting &&
          named('spontaneous', setting.spontaneous ? `1 in ${whole(setting.spontaneous)}` : 'no chance')
    ],
    ['weight', 'weight' in setting && named('weight', `weight ${setting.weight}`)],
    ['mature', 'mature' in setting && `mature ${whole(setting.mature)}`],
    ['generations', `${whole(setting.generations)} generations`],
  ].filter(([, text]) => text));
}

const settingText = setting => Object.values(settingParts(setting)).join(', ');
const warning = text => make('p', {className: 'warning'}, text);
const movingWarning = games => !games ?
    '' :
    warning(
        `${whole(games)} of these games were still moving at their end, so their results may change. ` +
        'Add --play-on with a number of generations to play them on until they are decided.');

/** A list to choose from. @param {string} label @param {string[]} texts @param {(index: number) => void} onChoice */
function chooser(label, texts, onChoice, selected = 0) {
  const list = make('select', {}, ...texts.map(text => make('option', {}, text)));
  list.selectedIndex = selected;
  list.onchange = () => onChoice(list.selectedIndex);
  return make('label', {}, `${label} `, list);
}

/** A point with its interval, on a scale from `least` to `most`. */
function interval(value, low, high, least, most) {
  const at = number => 100 * (number - least) / (most - least || 1);
  return make(
      'span', {className: 'interval'}, make('i', {style: `left: ${at(low)}%; width: ${at(high) - at(low)}%`}),
      make('b', {style: `left: ${at(value)}%`}));
}

/**
 * A table that sorts by any column and shows a page at a time, so that its length does not matter.
 * @typedef {{title: string, value: (row: any) => any, show?: (value: any, row: any) => Node|string,
 *            text?: boolean, help?: string}} Column
 */
class Table {
  /** @param {Column[]} columns @param {any[]} rows @param {((row: any) => void)=} onChoice */
  constructor(columns, rows, onChoice, pageLength = 20) {
    Object.assign(this, {columns, onChoice, pageLength, sorted: null, sign: 1, chosen: null, element: box('')});
    this.setRows(rows);
  }

  setRows(rows) {
    this.rows = rows;
    if (this.sorted) {
      const keys = rows.map(this.sorted.value);
      const order = keys.map((_, index) => index).sort((a, b) => {
        if (keys[a] === null || keys[b] === null) return (keys[a] === null) - (keys[b] === null);
        return keys[a] < keys[b] ? -this.sign : keys[a] > keys[b] ? this.sign : 0;
      });
      this.rows = order.map(index => rows[index]);
    }
    this.show(0);
  }

  /** Marks a row, and turns to its page. */
  choose(row) {
    this.chosen = row;
    this.show(Math.floor(Math.max(0, this.rows.indexOf(row)) / this.pageLength) * this.pageLength);
    this.onChoice(row);
  }

  header(column, index) {
    const button = make('button', {title: column.help ?? ''}, column.title);
    button.onclick = () => {
      this.sign = this.sorted === column ? -this.sign : column.text ? 1 : -1;
      this.sorted = column;
      this.setRows(this.rows);
      this.element.querySelectorAll('th button')[index].focus();
    };
    const cell = make('th', {className: column.text ? 'text' : ''}, button);
    if (this.sorted === column) cell.ariaSort = this.sign > 0 ? 'ascending' : 'descending';
    return cell;
  }

  line(row) {
    const cells = this.columns.map(
        column => make('td', {className: column.text ? 'text' : ''}, (column.show ?? String)(column.value(row), row)));
    const line = make('tr', {className: row === this.chosen ? 'chosen' : ''}, ...cells);
    if (!this.onChoice) return line;
    const onkeydown = event => {
      if (event.key !== 'Enter') return;
      this.choose(row);
      this.element.querySelector('.chosen').focus();
    };
    return Object.assign(line, {tabIndex: 0, onclick: () => this.choose(row), onkeydown});
  }

  show(first) {
    const end = Math.min(this.rows.length, first + this.pageLength);
    const head = make('thead', {}, make('tr', {}, ...this.columns.map((column, index) => this.header(column, index))));
    const body = make('tbody', {}, ...this.rows.slice(first, end).map(row => this.line(row)));
    this.element.replaceChildren(make('div', {style: 'overflow-x: auto'}, make('table', {}, head, body)));
    if (this.rows.length === 0) this.element.append(note('Nothing matches.'));
    if (this.rows.length <= this.pageLength) return;
    const turn = (text, to, disabled) => make('button', {disabled, onclick: () => this.show(to)}, text);
    this.element.append(
        box('row', turn('Previous', first - this.pageLength, first === 0), turn('Next', end, end === this.rows.length),
            note(`${whole(first + 1)} to ${whole(end)} of ${whole(this.rows.length)}`)));
  }
}
