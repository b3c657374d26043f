// The report of a search.

const isWar = data.goal === 'lively';

const hasKinds = data.kinds.length > 0;
const huntsText = ({hunts}) => hunts === 'nobody' ? 'Nobody hunts another.' : `${hunts.replaceAll(' > ', ' hunts ')}.`;

function finalistCard(finalist, index) {
  const parts =
      Object.entries(finalist).filter(([key, value]) => typeof value === 'number' && !['rank', 'score'].includes(key));
  return box(
      'card', make('h3', {}, `${finalist.rank}. ${finalist.rule}`),
      finalist.kind ? make('p', {}, `A ${finalist.kind.replaceAll(' ', ', ')} war. ${huntsText(finalist)}`) : '',
      box('row', thumbnail(data.sketches[index], data.format, data.colours, 256),
          box('', make('p', {}, `${isWar || data.own_score ? 'Score' : 'Least speed'} ${finalist.score.toFixed(3)}`),
              ...parts.map(([name, value]) => note(`${name} ${value.toFixed(2)}`)))),
      playable(finalist.view));
}

/** A square for each kind of war, with the score of the best that was found. */
function kindMap() {
  const {density, grain, pace, symmetry} = data.measures;
  const product = (first, second) => first.flatMap(one => second.map(other => [one, other]));
  const most = Math.max(...data.kinds.map(best => Math.abs(best.score)));
  const detail = box('');
  const show = best => detail.replaceChildren(
      make('p', {}, `${best.rule}: a ${best.kind.replaceAll(' ', ', ')} war. ${huntsText(best)}`), playable(best.view));
  const square = kind => {
    const best = data.kinds.find(own => own.kind === kind);
    if (!best) return make('td');
    const rank = data.finalists.find(own => own.view === best.view)?.rank;
    return make(
        'td', {style: `background: ${tint('#1f8f78', Math.max(0, best.score) / most)}`},
        make(
            'button', {onclick: () => show(best), title: kind}, best.score.toFixed(2), make('br'),
            rank ? `no. ${rank}` : '\u00a0'));
  };
  const columns = product(grain, pace);
  show(data.kinds[0]);
  return box(
      '', heading('The map of kinds'),
      note(
          'The best score of each kind in the search, and the finalists’ ranks. None was found of a blank kind. Click for the war.'),
      box('scroll',
          make(
              'table', {className: 'phases'},
              make(
                  'tr', {}, make('th'), ...columns.map(([across, speed]) => make('th', {}, across, make('br'), speed))),
              ...product(symmetry, density)
                  .map(
                      ([sides, fullness]) => make(
                          'tr', {}, make('th', {}, `${sides}, ${fullness}`),
                          ...columns.map(column => square([fullness, ...column, sides].join(' '))))))),
      detail);
}

begin(
    isWar ? 'A search for lively wars' : `A search for a rule that beats ${data.against.join(', ')}`,
    `${whole(data.rounds)} rounds of ${whole(data.population)} candidates.`);
page.append(
    data.own_score ? warning('The scores are from a function in Python, which the command above does not have.') : '',
    hasKinds ? kindMap() : '', heading('Finalists'),
    note(
        `Each was judged again on ${data.final.trials} fresh seeds: ${settingText(data.final)}. ` +
        (isWar ?
             'The usual score is the product of contest, order, motion and calm. A picture is a corner of the world at the end.' :
             'A speed is in cells a generation. A picture shows the rule, in red, against the first opponent.')),
    box('split', ...data.finalists.map(finalistCard)), heading('The best of each round'),
    scatter(
        560, 260, data.best_by_round.map((score, round) => ({score, round: round + 1})),
        {title: 'Round', value: point => point.round}, {title: 'Score', value: point => point.score},
        {colour: () => '#6aa6ff', name: () => ''}));
