// The panel in which a war is designed. On a phone it is folded until a tab is chosen.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { openFiles } from "../opening";
import type { Faction, FactionEdit, War } from "../protocol";
import { messageOf } from "../session";
import { Button, Field, newSeed, OrderButton, Select, Swatch, useParts, whole, type WithSession } from "./controls";
import { chooseTheme } from "./keeping";
import { openText } from "./keys";
import type { Shower } from "./page";

type TabProps = WithSession & { war: War; show: Shower };

/** Indices into the stances. One is helped only because the other helps. */
const IS_HELPED = 4;

/** A wall counts nobody, so one can only flee it, be helped by it or ignore it. */
const TO_A_WALL = [1, IS_HELPED, 6];

function Population({ session, index }: WithSession & { index: number }): JSX.Element {
  const { status } = useParts(session, "status");
  return <output aria-live="off">{whole(status?.populations[index] ?? 0)}</output>;
}

function FactionCard({
  session,
  war,
  faction,
  number,
}: WithSession & { war: War; faction: Faction; number: number }): JSX.Element {
  const edit = (change: FactionEdit): Promise<unknown> => session.ask({ order: "faction", number, ...change });
  const isChosen = session.state.controls?.faction === number;
  return (
    <li class={isChosen ? "faction chosen" : "faction"}>
      <button type="button" aria-expanded={isChosen} onClick={() => session.tell({ order: "faction", number })}>
        <Swatch colour={faction.shown_colour} />
        <b>{faction.name}</b>
        <span class="quiet">{faction.rule}</span>
        <Population session={session} index={number - 1} />
      </button>
      {isChosen && (
        <div class="fields">
          <Field label="Name" value={faction.name} onCommit={(name) => edit({ name })} />
          <label class="field">
            <span>Colour</span>
            <input
              type="color"
              value={faction.colour}
              onChange={(event) => session.tell({ order: "faction", number, colour: event.currentTarget.value })}
            />
          </label>
          <Field label="Rule" value={faction.rule} onCommit={(rule) => edit({ rule })} />
          <Select
            label="Known rules"
            value={session.state.choices?.rules.some(([, spelling]) => spelling === faction.rule) ? faction.rule : ""}
            choices={[
              ["", "choose…"],
              ...(session.state.choices?.rules ?? []).map(([name, spelling]): [string, string] => [spelling, name]),
            ]}
            onChoice={(rule) => rule && session.tell({ order: "faction", number, rule })}
          />
          <p class="quiet">
            B lists the numbers of neighbours at which a cell is born, and S those at which it survives. With /C4, a
            dead cell fades for 2 generations, and nothing is born on it meanwhile. A wall never changes. A spontaneous
            chance lets a cell appear in any empty place.
          </p>
          <Field
            label="Spontaneous: 1 in"
            value={faction.odds}
            placeholder="never"
            onCommit={(odds) => edit({ odds })}
          />
          <div class="row end">
            <OrderButton
              session={session}
              label="Remove"
              disabled={war.factions.length === 1}
              order={{ order: "faction", number, remove: true }}
            />
          </div>
        </div>
      )}
    </li>
  );
}

function Factions({ session, war }: TabProps): JSX.Element {
  return (
    <>
      <ul>
        {war.factions.map((faction, index) => (
          <FactionCard key={faction.id} session={session} war={war} faction={faction} number={index + 1} />
        ))}
      </ul>
      <OrderButton session={session} label="Add a faction" order={{ order: "add_faction" }} />
      <p class="quiet">
        Each dot on the map is a cell, which lives and dies by its faction's rule, as in Conway's Life.
      </p>
    </>
  );
}

function Diplomacy({ session, war }: TabProps): JSX.Element {
  const { choices, controls } = session.state;
  const { factions } = war;
  const chosen = (controls?.faction ?? 1) - 1;
  // With many factions there are hundreds of pairs, so only one faction's are listed.
  const isCrowded = factions.length > 5;
  const isWall = (index: number): boolean => factions[index]?.rule === "wall";
  const pairs = factions
    .flatMap((_, from) => factions.map((_, to) => [from, to] as const))
    .filter(([from, to]) => !isWall(from) && (isCrowded ? from === chosen && to !== from : from < to || isWall(to)));
  if (factions.length === 1) return <p>One faction has nobody to fight. Add another under Factions.</p>;
  return (
    <>
      {isCrowded && (
        <Select
          label="Of"
          value={String(chosen + 1)}
          choices={factions.map((faction, index) => [String(index + 1), faction.name])}
          onChoice={(number) => session.tell({ order: "faction", number: Number(number) })}
        />
      )}
      {pairs.map(([from, to]) => {
        const [first, second] = [factions[from]!, factions[to]!];
        const stance = first.stances[to];
        const offered = (choices?.stances ?? [])
          .map((words, index): [string, string] => [String(index), words])
          .filter((_, index) => (isWall(to) ? TO_A_WALL.includes(index) : index !== IS_HELPED || index === stance));
        return (
          <div class="pair">
            <span>
              <Swatch colour={first.shown_colour} /> {first.name}
            </span>
            <Select
              isBare
              label={`${first.name} to ${second.name}`}
              value={String(stance)}
              choices={offered}
              onChoice={(index) => session.tell({ order: "stance", from: from + 1, to: to + 1, stance: Number(index) })}
            />
            <span>
              <Swatch colour={second.shown_colour} /> {second.name}
            </span>
          </div>
        );
      })}
      <p class="quiet">
        A cell counts its own faction's neighbours as 1 each. It counts those of an ally that helps as 1, of a neutral
        that mingles as ½, and of an enemy that fights as −1. Prey counts its hunter's as −2, and the hunter does not
        count the prey's.
      </p>
      <Select
        label="When births tie"
        value={war.ties}
        choices={[
          ["none", "nobody is born"],
          ["majority", "the most neighbours win"],
        ]}
        onChoice={(ties) => session.tell({ order: "ties", ties })}
      />
      {war.warnings.map((warning) => (
        <p class="warning">{warning}</p>
      ))}
      <Button
        label="Hunt in a ring"
        hint="A new war in which each faction hunts the next, under a rule that suits that. It takes three."
        disabled={factions.filter(({ rule }) => rule !== "wall").length < 3}
        onClick={() => session.tell({ order: "ring", seed: newSeed() })}
      />
    </>
  );
}

function World({ session, war }: TabProps): JSX.Element {
  const size = `${war.width}x${war.height}`;
  const start = (change: { seed?: string; fill?: string; layout?: string }): Promise<unknown> =>
    session.ask({ order: "randomise", seed: war.seed, ...change });
  return (
    <>
      <div class="fields">
        <Field
          label="Size"
          value={size}
          onCommit={(typed) => session.ask({ order: "resize", size: typed, edges: war.edges })}
        />
        <Select
          label="Edges"
          value={war.edges}
          choices={["wrap", "dead", "unbounded"]}
          onChoice={(edges) => session.tell({ order: "resize", size, edges })}
        />
        <p class="quiet">
          A side has at most 16,384 cells. Any change here starts a random war anew; a pattern keeps its cells at
          another size.
        </p>
        <Field
          label="Fill"
          value={`${+(100 * war.fill).toPrecision(6)}%`}
          onCommit={(fill) => start({ fill: Number(fill) > 1 ? `${fill}%` : fill })}
        />
        <Select
          label="Layout"
          value={war.layout}
          choices={session.state.choices?.layouts ?? []}
          onChoice={(layout) => session.tell({ order: "randomise", seed: war.seed, layout })}
        />
        <Field label="Seed" value={war.seed} onCommit={(seed) => start({ seed })} />
      </div>
      <div class="row">
        <OrderButton
          session={session}
          label="Restart"
          hint="Go back to the start, with the rules as they are now"
          order={{ order: "reset" }}
        />
        <OrderButton session={session} label="Clear" hint="Empty every cell" order={{ order: "clear" }} />
        <OrderButton
          session={session}
          label="Find a front"
          hint="Go to where factions meet (N)"
          order={{ order: "find_front" }}
        />
      </div>
    </>
  );
}

function Engine({ session }: WithSession): JSX.Element {
  const { status } = useParts(session, "status");
  return (
    <p class="quiet" data-testid="engine">
      Running on {status?.engine}: {status?.device}.
    </p>
  );
}

function More({ session, show }: TabProps): JSX.Element {
  const { choices, controls } = session.state;
  const chooser = useRef<HTMLInputElement>(null);
  const report = (error: unknown): void => session.notify(messageOf(error));
  const paste = async (): Promise<void> => {
    const text = await navigator.clipboard
      .readText()
      .catch(() =>
        Promise.reject(new Error("The browser does not let this page read the clipboard. Press Ctrl+V instead.")),
      );
    openText(session, text);
  };
  return (
    <>
      <div class="fields">
        <Select
          label="Show"
          value={controls?.view ?? ""}
          choices={choices?.views ?? []}
          onChoice={(view) => session.tell({ order: "look", view })}
        />
        <Select
          label="Colours"
          value={controls?.theme ?? ""}
          choices={choices?.themes ?? []}
          onChoice={(theme) => chooseTheme(session, theme)}
        />
      </div>
      <div class="row">
        <Button
          label="Open a file"
          hint="A scenario, a snapshot or a pattern. Choose a scenario's patterns with it."
          onClick={() => chooser.current?.click()}
        />
        <Button
          label="Paste"
          hint="A pattern, a scenario or a link (Ctrl+V)"
          onClick={() => void paste().catch(report)}
        />
        <Button label="Save" onClick={() => show("share")} />
        <Button label="Keys and limits" onClick={() => show("help")} />
        <Button label="Measure my GPU" onClick={() => show("measure")} />
      </div>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          openFiles(session, [...(input.files ?? [])]).catch(report);
          input.value = "";
        }}
      />
      <Engine session={session} />
    </>
  );
}

const TABS = { Factions, Diplomacy, World, More };

export function Panel({ session, show }: WithSession & { show: Shower }): JSX.Element {
  const { war, inspection } = useParts(session, "war", "controls", "inspection");
  const [chosen, choose] = useState<keyof typeof TABS>("Factions");
  const [isUnfolded, setUnfolded] = useState(false);
  const Tab = TABS[chosen];
  // A picked cell and its explanation need the room.
  useEffect(() => setUnfolded(false), [Boolean(inspection)]);
  return (
    <aside class={isUnfolded ? "panel" : "panel folded"}>
      <div class="tabs">
        {(Object.keys(TABS) as (keyof typeof TABS)[]).map((name) => (
          <Button
            label={name}
            pressed={name === chosen}
            onClick={() => {
              setUnfolded(name !== chosen || !isUnfolded);
              choose(name);
            }}
          />
        ))}
      </div>
      <div class="tab">{war && <Tab session={session} war={war} show={show} />}</div>
    </aside>
  );
}
