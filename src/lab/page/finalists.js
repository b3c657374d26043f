// The report of a search.

const isWar = data.goal === 'lively';

function finalistCard(finalist, index) {
  const parts = Object.entries(finalist).filter(([key]) => !['rank', 'rule', 'score', 'view'].includes(key));
  return box(
      'card', make('h3', {}, `${finalist.rank}. ${finalist.rule}`),
      box('row', thumbnail(data.sketches[index], data.format, data.colours, 256),
          box('', make('p', {}, `${isWar ? 'Score' : 'Least speed'} ${finalist.score.toFixed(3)}`),
              ...parts.map(([name, value]) => note(`${name} ${value.toFixed(2)}`)))),
      command(finalist.view));
}

begin(
    isWar ? 'A search for lively wars' : `A search for a rule that beats ${data.against.join(', ')}`,
    `${whole(data.rounds)} rounds of ${whole(data.population)} candidates.`);
page.append(
    heading('Finalists'),
    note(
        `Each was judged again on ${data.final.trials} fresh seeds: ${settingText(data.final)}. ` +
        (isWar ? 'The score is the product of the four parts. A picture is a corner of the world at the end.' :
                 'A speed is in cells a generation. A picture shows the rule, in red, against the first opponent.')),
    box('split', ...data.finalists.map(finalistCard)), heading('The best of each round'),
    scatter(
        560, 260, data.best_by_round.map((score, round) => ({score, round: round + 1})),
        {title: 'Round', value: point => point.round}, {title: 'Score', value: point => point.score},
        {colour: () => '#6aa6ff', name: () => ''}));
