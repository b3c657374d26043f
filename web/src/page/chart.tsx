// The population chart. A click on it goes to that generation.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Chart } from "../protocol";
import { whole, type WithSession } from "./controls";

const MARGIN = 6;
const LABEL_HEIGHT = 14;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

const generationAt = ({ first, last }: Chart, x: number, width: number): number =>
  Math.round(first + (last - first) * Math.max(0, Math.min(1, (x - MARGIN) / (width - 2 * MARGIN))));

function draw(canvas: HTMLCanvasElement, chart: Chart): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d")!;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const points = chart.lines.flatMap((line) => line.points);
  const most = Math.max(1, ...points.map((point) => point[2]));
  const least = Math.min(most - 1, ...points.map((point) => point[1]));
  const x = (generation: number): number =>
    MARGIN + ((width - 2 * MARGIN) * (generation - chart.first)) / Math.max(1, chart.last - chart.first);
  const y = (population: number): number =>
    height - MARGIN - ((height - MARGIN - LABEL_HEIGHT) * (population - least)) / (most - least);

  pen.fillStyle = "#ffffff22";
  for (const mark of chart.marks) pen.fillRect(x(mark.generation), 0, 1, height);
  pen.fillStyle = "#ffffff88";
  if (chart.now < chart.last) pen.fillRect(x(chart.now), 0, 1, height);
  for (const { colour, points } of chart.lines) {
    // Behind the line lies the band from each column's least to its most, so that no spike is lost.
    Object.assign(pen, {
      fillStyle: `${colour}44`,
      strokeStyle: colour,
      lineWidth: 1.5,
      lineJoin: "round",
    }).beginPath();
    for (const point of points) pen.lineTo(x(point[0]), y(point[2]));
    for (const point of points.toReversed()) pen.lineTo(x(point[0]), y(point[1]));
    pen.fill();
    pen.beginPath();
    for (const point of points) pen.lineTo(x(point[0]), y(point[3]));
    pen.stroke();
  }
  Object.assign(pen, {
    font: "11px system-ui, sans-serif",
    fillStyle: "#aab2c5",
    strokeStyle: "#0b0e15",
    lineWidth: 3,
  });
  for (const [text, textAlign, left, base] of [
    [`${compact.format(least)} to ${compact.format(most)} cells`, "left", MARGIN, 10],
    [`generation ${whole(chart.last)}`, "right", width - MARGIN, 10],
  ] as const) {
    Object.assign(pen, { textAlign }).strokeText(text, left, base);
    pen.fillText(text, left, base);
  }
}

export function PopulationChart({ session }: WithSession): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current!;
    const redraw = (): void => session.state.chart && draw(canvas, session.state.chart);
    new ResizeObserver(redraw).observe(canvas);
    return session.watch(({ chart }) => chart && redraw());
  }, [session]);

  const pointed = (event: MouseEvent): number =>
    generationAt(session.state.chart!, event.offsetX, ref.current!.clientWidth);
  const explain = (event: MouseEvent): void => {
    const { chart } = session.state;
    if (!chart) return;
    const mark = chart.marks.find(
      ({ generation }) => Math.abs(generation - pointed(event)) <= (chart.last - chart.first) / 150,
    );
    ref.current!.title = mark ? `${whole(mark.generation)}: ${mark.text}` : `Go to generation ${whole(pointed(event))}`;
  };
  return (
    <canvas
      ref={ref}
      class="chart"
      role="img"
      aria-label="Each faction's population over time"
      onMouseMove={explain}
      onClick={(event) => session.state.chart && session.tell({ order: "go_to", generation: String(pointed(event)) })}
    />
  );
}
