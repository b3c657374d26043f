// The report of a repeated war.

function factionTable(setting) {
  const estimate = (title, key) =>
      [{title, value: row => row[key], show: percent},
       {
         title: '95% interval',
         value: row => row[`${key}_low`],
         show: (low, row) => setting.exact ? 'exact' :
                                             make(
                                                 'span', {}, `${percent(low)} to ${percent(row[`${key}_high`])}  `,
                                                 interval(row[key] ?? 0.5, low, row[`${key}_high`], 0, 1))
       },
  ];
  return new Table(
             [
               {title: 'Faction', value: row => row.name, show: (name, row) => swatch(row.colour, name), text: true},
               ...data.scenario === null ? [] : [{title: 'Rule', value: row => row.rule, text: true}],
               ...estimate('Share', 'share'),
               ...estimate('Chance to win', 'win_chance'),
               {title: 'Wiped out', value: row => row.wiped_out},
               {title: 'Of cells', value: row => row.share_of_cells, show: percent},
               {title: 'Of ground', value: row => row.share_of_ground, show: percent},
             ],
             setting.factions, undefined, 31)
      .element;
}

function showSetting(setting) {
  const factions = [...setting.factions].sort((first, second) => first.entrant - second.entrant);
  const colours = factions.map(faction => faction.colour);
  const games =
      setting.runs.map((run, trial) => ({...run, trial, leader: run.shares.indexOf(Math.max(...run.shares))}));
  const detail = box('');
  const table = new Table(
      [
        {title: 'Seed', value: game => game.trial, show: seedOf},
        {
          title: 'Leader',
          value: game => game.finish === 'extinct' ? null : factions[game.leader].name,
          text: true,
          show: (name, game) => name === null ? '–' : swatch(colours[game.leader], name)
        },
        {title: 'Its share', value: game => game.finish === 'extinct' ? null : game.shares[game.leader], show: percent},
        {title: 'Finish', value: game => game.moving ? 'still moving' : game.finish, text: true},
      ],
      games, game => detail.replaceChildren(closeUp({
        title: `Seed ${seedOf(game.trial)}`,
        sketch: setting.sketches[game.trial],
        others: setting.sketches,
        legend: factions.map((faction, at) => swatch(faction.colour, `${faction.name} ${percent(game.shares[at])}`)),
        format: setting.format,
        colours,
        generations: game.length,
        view: game.view,
        link: setting.link,
      })),
      10);
  table.choose(games[0]);
  const plot = scatter(
      1000, 300, games.flatMap(game => game.shares.map((share, faction) => ({game, share, faction}))),
      {title: 'Game', value: point => point.game.trial + 1}, {title: 'Share', value: point => point.share}, {
        colour: point => colours[point.faction],
        name: point => factions[point.faction].name,
        onChoice: point => table.choose(point.game)
      });
  const scoring = {
    cells:
        `A share is of the living cells over the last ${whole(setting.score_last)} generations, and the greatest wins.`,
    ground: 'A share is of the ground at the end, and the greatest wins.',
    conquest:
        'A share is of the territory at the end. Who has conquered the most wins; if nobody has, the survivors draw.',
  }[data.scored_by];
  body.replaceChildren(
      data.settings.length > 1 ? answer(setting.answer) : '', heading('Factions'), factionTable(setting),
      movingWarning(setting.moving), setting.disagree ? warning('Cells and ground disagree on who leads.') : '',
      setting.exact ? note('Nothing here is random, so every seed gives the same game.') : '',
      note(
          `${scoring} ` +
          `Of ${whole(data.trials)} games, ${whole(setting.scored)} are scored. All sides froze in ${
              whole(setting.frozen)}. ` +
          `All died in ${whole(setting.extinct)}, and such games are left out.`),
      heading('Shares in each game'), plot, heading('Games'),
      ...data.scenario === null ?
          [note('The rules change places from seed to seed, so their colours in the viewer vary.')] :
          [],
      box('split', table.element, detail));
}

const body = box('');
begin(
    data.scenario ?? `A melee of ${data.settings[0].factions.length} rules`,
    `The whole war, played ${whole(data.games)} times.`, data.answer);
const choice = make('p');

function show(index) {
  const texts = data.settings.map(settingText);
  choice.replaceChildren(texts.length === 1 ? texts[0] : chooser('Setting', texts, show, index));
  showSetting(data.settings[index]);
}

function leaderIn({factions: [best, next]}) {
  if (best.share === null) return {name: 'nobody', colour: QUIET, strength: 0, text: ''};
  return {
    name: best.name,
    colour: best.colour,
    strength: Math.sqrt(best.share - (next?.share ?? 0)),
    text: percent(best.share)
  };
}

page.append(phaseDiagram(leaderIn, show), choice, body);
show(0);
