// The report of an invasion.

const speedText = speed => fixed(3)(Math.abs(speed) < 0.0005 ? 0 : speed);
const dropletText = radius => radius === null ? `over ${data.largest_droplet}` : String(radius);
const nameOf = rule => data.names[data.rules.indexOf(rule)];
const viewOf = pair => `warlife view --factions ${pair.invader},${pair.host} ${data.options} --seed ${seedOf(0)}`;

const detail = box('');
const pairs = new Table(
    [
      {title: 'Invader', value: pair => nameOf(pair.invader), text: true},
      {title: 'Host', value: pair => nameOf(pair.host), text: true},
      {title: 'Speed', value: pair => pair.speed, show: speedText},
      {
        title: '95% interval',
        value: pair => pair.low,
        show: (low, pair) => `${speedText(low)} to ${speedText(pair.high)}`
      },
      {title: 'Least droplet', value: pair => pair.droplet, show: dropletText, help: 'Its radius, in cells'},
    ],
    [...data.pairs].sort((first, second) => second.speed - first.speed),
    pair => detail.replaceChildren(playable(viewOf(pair))), 12);
pairs.choose(pairs.rows[0]);

/** The rules' indices, with the one that advances fastest on average first. */
function byMeanSpeed() {
  const sums = data.speeds.map(row => row.reduce((sum, speed) => sum + (speed ?? 0), 0));
  return data.rules.map((_, index) => index).sort((first, second) => sums[second] - sums[first]);
}

function speedMatrix() {
  const fastest = data.pairs.reduce((most, pair) => Math.max(most, pair.speed), 0.01);
  const pairAt = (own, other) =>
      data.pairs.find(pair => pair.invader === data.rules[own] && pair.host === data.rules[other]);
  return matrix(data.names, byMeanSpeed(), 'The speed of each pair’s front', {
    cell: (own, other, side) => ({
      lead: data.speeds[own][other] / fastest,
      lines: side >= 36 ? [data.speeds[own][other].toFixed(2).replace('-0.00', '0.00')] : []
    }),
    title: (own, other) => `${data.names[own]} into ${data.names[other]}: ${speedText(data.speeds[own][other])}`,
    onChoice: (own, other) => pairs.choose(pairAt(own, other)),
  });
}

begin(`Invasions among ${data.rules.length} rules`, `Each pair meets along straight fronts: ${settingText(data)}.`);
page.append(
    heading('Speeds'),
    note(
        'Cells a generation by which the row’s rule advances into the column’s: green is forwards. Click for the pair.'),
    speedMatrix(), heading('Each pair'),
    note(
        'The least droplet is the smallest disc of the invader that grows inside the host on at least half of the seeds.'),
    pairs.element, detail);
