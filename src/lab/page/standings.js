// The report of a round robin.

const SIDES = ['#f0543c', '#3d8bff'];
const LEADERS = [...SIDES, '#e0b52c', '#2fbf9a', '#b06ad8', '#e8863a', '#7fb83a', '#c9cdd8'];
const count = data.entrants.length;
const record = tally => [tally.wins, tally.draws, tally.losses].join('–');
const frozen = tally => tally.frozen_wins + tally.frozen_draws + tally.frozen_losses;
const chanceText = chance =>
    `${Math.abs(chance - 0.5) < 0.4 ? 5 * Math.round(20 * chance) : Math.round(100 * chance)}%`;
const isConquest = data.scored_by === 'conquest';
const ratingText = row =>
    ({lower: `≥ ${whole(row.low)}`, upper: `≤ ${whole(row.high)}`}[row.bound] ?? whole(row.rating));

/** Where two entrants' pair stands in the lists. */
function pairIndex(own, other) {
  const [low, high] = [Math.min(own, other), Math.max(own, other)];
  return low * count - low * (low + 1) / 2 + high - low - 1;
}

/** A pair as `own` sees it. */
function meeting(table, own, other) {
  const pair = table.pairs[pairIndex(own, other)];
  if (own < other) return pair;
  return {
    ...pair,
    score: pair.score === null ? null : 1 - pair.score,
    wins: pair.losses,
    losses: pair.wins,
    verdict: {first: 'second', second: 'first'}[pair.verdict] ?? pair.verdict
  };
}

function ratingsTable(table) {
  const [least, most] =
      [Math.min(...table.ratings.map(row => row.low)), Math.max(...table.ratings.map(row => row.high))];
  return new Table(
             [
               {title: 'Rule', value: row => row.name, text: true},
               {title: 'Rating', value: row => row.rating, show: (_, row) => ratingText(row)},
               {
                 title: '95% interval',
                 value: row => row.low,
                 show: (low, row) => make(
                     'span', {}, row.bound ? 'open-ended  ' : `${whole(low)} to ${whole(row.high)}  `,
                     interval(row.rating, low, row.high, least, most))
               },
               {title: 'Chance best', value: row => row.best_chance, show: chanceText},
               {title: 'Score', value: row => row.score, show: percent},
               {title: 'Won–drawn–lost', value: row => row.wins, show: (_, row) => record(row)},
               {title: 'Density alone', value: row => row.density_alone, show: fixed(3)},
               ...isConquest ? [] :
                               [
                                 {title: 'By cells', value: row => row.score_by_cells, show: percent},
                                 {title: 'By ground', value: row => row.score_by_ground, show: percent}
                               ],
               {title: 'Both froze', value: frozen},
               {title: 'Both died', value: row => row.extinct},
             ],
             table.ratings)
      .element;
}

function heatMap(table, onChoice) {
  return matrix(data.entrants, table.ratings.map(row => row.entrant), 'The score of each pair', {
    cell: (own, other, side) => {
      const pair = meeting(table, own, other);
      const records = [{first: 'wins', second: 'loses'}[pair.verdict] ?? pair.verdict, record(pair)];
      const score = side >= 26 && pair.score !== null ? [whole(100 * pair.score)] : [];
      return {lead: 2 * (pair.score ?? 0.5) - 1, lines: side >= 56 ? records : score};
    },
    title: (own, other) => {
      const pair = meeting(table, own, other);
      return `${data.entrants[own]} against ${data.entrants[other]}: ${record(pair)}; ` +
          `both froze ${frozen(pair)}; both died ${pair.extinct}`;
    },
    onChoice,
  });
}

/** The pairs whose verdict by cells is not their verdict by ground. */
function disagreementList(table) {
  if (isConquest || !table.disagreements) return '';
  return box(
      '', warning('Cells and ground disagree on these pairs. A denser rule can have more cells and take no ground.'),
      new Table(
          [
            {title: 'Pair', value: pair => pair.names.join(' against '), text: true},
            {title: 'Score by cells', value: pair => pair.score_by_cells, show: percent},
            {title: 'Score by ground', value: pair => pair.score_by_ground, show: percent},
            {
              title: 'Net conquest',
              value: pair => pair.conquest,
              show: percent,
              help: 'Of the world, by the first rule'
            },
          ],
          table.pairs.filter(pair => pair.disagree), undefined, 8)
          .element);
}

function cycleList(table) {
  if (table.cycle_count === 0) return note('There are no three rules that beat one another in a circle.');
  const rest =
      table.cycle_count > table.cycles.length ? ` These are the strongest of ${whole(table.cycle_count)}.` : '';
  return box(
      '', note(`Where rules beat one another in a circle, no single rating tells the whole story.${rest}`),
      new Table(
          [
            {title: 'Cycle', value: row => [...row.names, row.names[0]].join(' beats '), text: true},
            {title: 'Weakest link', value: row => row.weakest_score, show: percent},
            {title: 'Evidence', value: row => row.firm, show: firm => firm ? 'firm' : 'could be chance'},
          ],
          table.cycles, undefined, 8)
          .element);
}

/** Every game of a pair in these settings, as `own` sees it. */
function gameList(settings, own, other) {
  const first = pairIndex(own, other) * 2 * data.trials;
  const games = settings.flatMap(setting => Array.from({length: 2 * data.trials}, (_, game) => {
    const [outcome, share] = [Number(setting.outcomes[first + game]), setting.shares[first + game]];
    return {
      setting,
      index: first + game,
      trial: game >> 1,
      isRed: (own < other) === (game % 2 === 0),
      share: own < other ? share : 1 - share,
      finish:
          [setting.lengths[first + game] < 0 ? 'still moving' : '', 'both froze', 'both died'][Math.floor(outcome / 3)],
      result: ['lost', 'drawn', 'won'][own < other ? outcome % 3 : 2 - outcome % 3]
    };
  }));
  const detail = box('');
  const table = new Table(
      [
        ...settings.length > 1 ? [{title: 'Setting', value: game => settings.indexOf(game.setting) + 1}] : [],
        {title: 'Seed', value: game => game.trial, show: seedOf},
        {
          title: 'Side',
          value: game => game.isRed ? 'Red' : 'Blue',
          show: (side, game) => swatch(SIDES[+!game.isRed], side),
          text: true
        },
        {title: 'Share', value: game => game.share, show: percent},
        {title: 'Result', value: game => [game.result, game.finish].filter(Boolean).join(', '), text: true},
      ],
      games, ({setting, index, trial, isRed}) => {
        const sides = isRed ? [own, other] : [other, own];
        const rules = sides.map(entrant => data.rules[entrant]);
        detail.replaceChildren(closeUp({
          title: `Seed ${seedOf(trial)}: ${settingText(setting)}`,
          legend: sides.map((entrant, side) => swatch(SIDES[side], data.entrants[entrant])),
          sketch: setting.sketches[index],
          others: setting.sketches.slice(first, first + 2 * data.trials),
          format: setting.format,
          colours: index % 2 === 0 ? SIDES : [SIDES[1], SIDES[0]],
          generations: Math.abs(setting.lengths[index]),
          view: `warlife view --factions ${rules} ${setting.options} --seed ${seedOf(trial)}`,
        }));
      }, 10);
  table.choose(games[0]);
  return box('split', table.element, detail);
}

function showTable(table, settings) {
  const games = box('');
  const showPair = (own, other) => games.replaceChildren(
      box('row', chooser('As seen by', data.entrants, index => showPair(index, index === other ? own : other), own),
          chooser('against', data.entrants, index => showPair(index === own ? other : own, index), other)),
      gameList(settings, own, other));
  showPair(table.ratings[0].entrant, table.ratings[1].entrant);
  const map = heatMap(table, (own, other) => {
    showPair(own, other);
    games.scrollIntoView({block: 'nearest', behavior: 'smooth'});
  });
  const plot = scatter(
      560, 400, table.ratings, {title: 'Density alone', value: row => row.density_alone},
      {title: 'Rating', value: row => row.rating}, {colour: () => '#6aa6ff', name: row => row.name});
  const last = `${[...new Set(settings.map(setting => whole(setting.score_last)))].join(' or ')} generations`;
  const scored = data.scored_by === 'ground' ? 'the ground at its end' : `the living cells over its last ${last}`;
  const winning = isConquest ?
      'Each rule matures alone, and then they meet. A game is won by taking ground, and drawn if the front stands.' :
      `A game is won with more than ${percent(0.5 + data.margin)} of ${scored}.`;
  body.replaceChildren(
      data.overall && table !== data.overall ? answer(table.answer) : '', heading('Ratings'), ratingsTable(table),
      movingWarning(table.moving), disagreementList(table),
      table.settings_disagree ? warning('The settings disagree, so each interval takes in all of theirs.') : '',
      note(
          `${winning} ${data.omit_frozen ? 'Frozen games without a conquest are left out. ' : ''}` +
          'Ratings are Bradley-Terry: a lead of 400 is odds of 10 to 1. Intervals and chances are from a bootstrap over ' +
          'the seeds. A rule that never lost a point, or never won one, has only a bound.'),
      box('split',
          box('', heading('Each pair'),
              note('The row’s result against the column: green is ahead. Click for the games.'), map),
          box('', heading('Rating and density'),
              note(
                  isConquest ? 'Whether the denser rules are the stronger.' :
                               'A rule that fills space wins on count alone, so look for those above the trend.'),
              plot)),
      heading('Rock, paper, scissors'), cycleList(table), heading('Games'), games);
}

/** Each rule's rating in each setting. */
function sweepTable() {
  const ratingIn = (setting, entrant) => setting.ratings.find(row => row.entrant === entrant);
  return box(
      '', heading('The sweep'),
      new Table(
          [
            {
              title: 'Setting',
              value: setting => data.settings.indexOf(setting),
              text: true,
              show: (index, setting) => `${index + 1}. ${settingText(setting)}`
            },
            ...data.overall.ratings.map(({name, entrant}) => ({
                                          title: name,
                                          value: setting => ratingIn(setting, entrant).rating,
                                          show: (_, setting) => ratingText(ratingIn(setting, entrant))
                                        })),
          ],
          data.settings, undefined, 12)
          .element);
}

const body = box('');
begin(
    `A round robin of ${count} rules`,
    `${whole(data.games)} games; each pair plays each seed twice, with sides swapped.`,
    (data.overall ?? data.settings[0]).answer);
if (data.overall) {
  const texts = [...data.settings.map((setting, index) => `${index + 1}. ${settingText(setting)}`), 'All together'];
  const choice = make('p', {style: 'margin-top: 24px'});
  const show = index => {
    choice.replaceChildren(chooser('Below, show', texts, show, index));
    const setting = data.settings[index];
    showTable(setting ?? data.overall, setting ? [setting] : data.settings);
  };
  const leaderIn = ({best, ratings: [top], pairs}) => {
    if (best === null) {
      return {
        name: pairs.every(pair => pair.verdict === 'truce') ? 'truce' : 'unclear',
        colour: QUIET,
        strength: 0,
        text: percent(top.score)
      };
    }
    return {
      name: top.name,
      colour: LEADERS[top.entrant % LEADERS.length],
      strength: 2 * top.score - 1,
      text: percent(top.score)
    };
  };
  page.append(phaseDiagram(leaderIn, show), sweepTable(), choice, body);
  show(0);
} else {
  page.append(make('p', {}, settingText(data.settings[0])), body);
  showTable(data.settings[0], data.settings);
}
