// The bars above and below the map: the tools, and time.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MapView } from "../map/map_view";
import type { Tool } from "../protocol";
import { messageOf } from "../session";
import { Button, Dialog, newSeed, OrderButton, Select, Swatch, useParts, whole, type WithSession } from "./controls";
import type { Shower } from "./page";

const TOOLS: [Tool, label: string, hint: string][] = [
  ["move", "Move", "Drag the map, and pick a cell to have it explained (M)"],
  ["place", "Place", "Give cells to a faction (P)"],
  ["erase", "Erase", "Empty cells (E)"],
  ["wall", "Wall", "Build a wall, whose cells never change (B)"],
];

/** The slider goes by halves of octaves. */
const brushAt = (position: number): number => Math.round(2 ** (position / 2));

function Brush({ session }: WithSession): JSX.Element | null {
  const { controls, war } = session.state;
  if (!controls || !war || controls.tool === "move") return null;
  const chosen = war.factions[controls.faction - 1];
  return (
    <div class="brush">
      {controls.tool === "place" && chosen && (
        <>
          <Swatch colour={chosen.shown_colour} />
          <Select
            isBare
            label="Faction to place"
            value={String(controls.faction)}
            choices={war.factions.map((faction, index) => [String(index + 1), faction.name])}
            onChoice={(number) => session.tell({ order: "faction", number: Number(number) })}
          />
          <Select
            isBare
            label="What to place"
            value={controls.colonies ? "colony" : "solid"}
            choices={["colony", "solid"]}
            onChoice={(kind) => session.tell({ order: "tool", colonies: kind === "colony" })}
          />
        </>
      )}
      <input
        type="range"
        aria-label="Brush size"
        aria-valuetext={`${controls.brush} cells`}
        max={18}
        value={Math.round(2 * Math.log2(controls.brush))}
        onInput={(event) =>
          session.tell({ order: "tool", brush: Math.max(1, brushAt(event.currentTarget.valueAsNumber)) })
        }
      />
      <output>{controls.brush}</output>
    </div>
  );
}

export function ToolBar({ view }: { view: MapView }): JSX.Element {
  const { session } = view;
  const { controls } = useParts(session, "controls", "war");
  return (
    <div class="tools">
      <div class="group">
        {TOOLS.map(([tool, label, hint]) => (
          <OrderButton
            session={session}
            label={label}
            hint={hint}
            pressed={controls?.tool === tool}
            order={{ order: "tool", tool }}
          />
        ))}
      </div>
      <Button
        label="Randomise"
        hint="Start a new war with these rules (R)"
        onClick={() => session.tell({ order: "randomise", seed: newSeed() })}
      />
      <Brush session={session} />
      <div class="group last">
        <Button class="roomy" icon="minus" label="Zoom out" onClick={() => view.zoom(0.5)} />
        <Button class="roomy" icon="plus" label="Zoom in" onClick={() => view.zoom(2)} />
        <OrderButton
          session={session}
          icon="fit"
          label="Fit"
          hint="Show the whole world (F)"
          order={{ order: "fit" }}
        />
      </div>
    </div>
  );
}

function Clock({ session }: WithSession): JSX.Element {
  const { status, controls, choices } = useParts(session, "status", "controls");
  const wanted = choices?.speeds[controls?.speed ?? 0] ?? 0;
  const showsRate = status && status.rate > 0 && (wanted === 0 || status.rate < 0.8 * wanted);
  return (
    <p class="clock">
      <span class="roomy">Generation </span>
      <b data-testid="generation">{whole(status?.generation ?? 0)}</b>
      {showsRate && <small class="roomy"> {whole(status.rate)} a second</small>}
    </p>
  );
}

function speedText(speed: number, jumps: boolean): string {
  if (speed === 0) return "max";
  return jumps ? `jump ${speed.toLocaleString("en", { notation: "compact" })}/s` : `${speed}/s`;
}

export function Transport({ session, show }: WithSession & { show: Shower }): JSX.Element {
  const { controls, choices } = useParts(session, "controls", "choices");
  const running = controls?.running ?? false;
  const speeds = choices?.speeds.slice(0, controls?.speed_count) ?? [];
  return (
    <div class="transport">
      <OrderButton
        session={session}
        icon="back"
        label="Step back"
        hint="Step back (,)"
        order={{ order: "step_back" }}
      />
      <OrderButton
        session={session}
        isMain
        icon={running ? "pause" : "play"}
        label={running ? "Pause" : "Play"}
        hint="Play or pause (Space)"
        order={{ order: "run", running: !running }}
      />
      <OrderButton session={session} icon="step" label="Step" hint="One generation (.)" order={{ order: "step" }} />
      <Button icon="forward" label="Fast-forward" onClick={() => show("forward")} />
      <Select
        isBare
        label="Generations a second"
        value={String(controls?.speed)}
        choices={speeds.map((speed, index) => [String(index), speedText(speed, index > speeds.indexOf(0))])}
        onChoice={(index) => session.tell({ order: "speed", index: Number(index) })}
      />
      <Clock session={session} />
      <OrderButton
        session={session}
        icon="undo"
        label="Undo"
        hint={`Undo ${controls?.undo} (Ctrl+Z)`}
        disabled={!controls?.undo}
        order={{ order: "undo" }}
      />
      <OrderButton
        session={session}
        icon="redo"
        label="Redo"
        hint={`Redo ${controls?.redo} (Ctrl+Y)`}
        disabled={!controls?.redo}
        order={{ order: "redo" }}
      />
    </div>
  );
}

export function FastForwardDialog({ session, onClose }: WithSession & { onClose: () => void }): JSX.Element {
  const [count, setCount] = useState("1000");
  const go = (order: Parameters<typeof session.ask>[0]): void => {
    session.ask(order).catch((error) => session.notify(messageOf(error)));
    onClose();
  };
  return (
    <Dialog title="Fast-forward" onClose={onClose}>
      <p>Every generation is made and counted, as fast as this device can. The war then pauses.</p>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          go({ order: "fast_forward", generations: count });
        }}
      >
        <input
          type="text"
          inputMode="numeric"
          aria-label="Generations"
          autofocus
          value={count}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setCount(event.currentTarget.value)}
        />
        <button class="main">Go this many on</button>
        <Button label="Go to this generation" onClick={() => go({ order: "go_to", generation: count })} />
      </form>
    </Dialog>
  );
}
