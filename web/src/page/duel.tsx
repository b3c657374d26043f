// The duel: its board, its panel, and the dialog that starts one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Duel, Player } from "../protocol";
import { Button, Copyable, Dialog, download, OrderButton, Select, type WithSession } from "./controls";
import { keepDuelInHistory, linkAddress } from "./keeping";

type DuelProps = WithSession & { duel: Duel };

/** A step can be followed at first. A game that runs on for long goes faster. */
const stepMilliseconds = (generation: number): number =>
  generation < 60 ? 380 : Math.max(10, 380 - 4 * (generation - 60));

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function Board({ session, duel }: DuelProps): JSX.Element {
  const [left, top, width, height] = duel.field;
  const [cursor, setCursor] = useState<[number, number]>();
  const isInField = (x: number, y: number): boolean => x >= left && y >= top && x < left + width && y < top + height;
  const play = (x: number, y: number): void => {
    if (duel.may_play) session.tell({ order: "duel_play", x, y });
  };
  const onClick = (event: MouseEvent): void => {
    const board = event.currentTarget as SVGSVGElement;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
    setCursor(undefined);
    if (isInField(x, y)) play(Math.floor(x), Math.floor(y));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [x, y] = cursor ?? [left + (width >> 1), top + (height >> 1)];
    const way = ARROWS[event.key];
    if (!way && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const within = (value: number, first: number, count: number): number =>
      Math.max(first, Math.min(first + count - 1, value));
    setCursor([within(x + (way?.[0] ?? 0), left, width), within(y + (way?.[1] ?? 0), top, height)]);
    if (!way) play(x, y);
  };
  const disc = (name: string, [x, y]: [number, number, ...unknown[]], radius: number): JSX.Element => (
    <circle key={`${name} ${x} ${y}`} class={name} cx={x + 0.5} cy={y + 0.5} r={radius} />
  );
  const lines = [
    ...Array.from({ length: width + 1 }, (_, index) => `M${left + index} ${top}v${height}`),
    ...Array.from({ length: height + 1 }, (_, index) => `M${left} ${top + index}h${width}`),
  ];
  return (
    <svg
      class={duel.may_play ? "board live" : "board"}
      viewBox={duel.field.join(" ")}
      tabindex={0}
      role="application"
      aria-label="The field. Arrows choose a cell, and Enter plays there."
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <rect class="ground" x={left} y={top} width={width} height={height} />
      <path d={lines.join("")} />
      {duel.cells.map((cell) => disc(`stone side${cell[2]}`, cell, 0.4))}
      {duel.coming.filter(([x, y]) => isInField(x, y)).map((cell) => disc(`coming side${cell[2]}`, cell, 0.11))}
      {duel.last_play && disc("played", duel.last_play, 0.46)}
      {duel.hint.map((cell) => disc("hint", cell, 0.44))}
      {cursor && <rect class="cursor" x={cursor[0]} y={cursor[1]} width={1} height={1} />}
    </svg>
  );
}

function LinkForFriend({ session, duel }: DuelProps): JSX.Element {
  const [link, setLink] = useState("");
  useEffect(() => {
    session.ask<string>({ order: "duel_link" }).then(setLink, () => undefined);
  }, [session, duel]);
  return (
    <>
      <p>
        {duel.awaits_friend
          ? "It is your friend's turn. Send this link, and open the one that comes back."
          : "If your friend has not seen the end, send this link."}
      </p>
      <Copyable what="link" text={linkAddress(link)} />
    </>
  );
}

export function DuelScreen({ session, duel }: DuelProps): JSX.Element {
  useEffect(() => {
    const timer = duel.may_proceed
      ? setTimeout(() => session.tell({ order: "duel_proceed" }), stepMilliseconds(duel.generation))
      : undefined;
    return () => clearTimeout(timer);
  }, [session, duel]);
  // The worker thinks in one go, and cannot say so itself.
  const [isAdvising, setAdvising] = useState(false);
  const advise = (order: "duel_hint" | "duel_place_for_me"): void => {
    setAdvising(true);
    void session.ask({ order }).finally(() => setAdvising(false));
  };
  const mayPlay = duel.may_play && !isAdvising;
  const saveRecord = (): void =>
    void session.ask<string>({ order: "duel_record" }).then((text) => download("duel.toml", text));
  return (
    <main class="duel">
      <Board session={session} duel={duel} />
      <aside class="tab">
        <h2 aria-live="polite">{duel.state}</h2>
        {duel.has_friend && (duel.awaits_friend || duel.is_scored) && <LinkForFriend session={session} duel={duel} />}
        <div class="row">
          {duel.is_scored ? (
            <OrderButton
              isMain
              session={session}
              label="Next game"
              hint="With the colours swapped"
              order={{ order: "duel_next" }}
            />
          ) : (
            <>
              {duel.is_placing ? (
                <Button label="Place for me" disabled={!mayPlay} onClick={() => advise("duel_place_for_me")} />
              ) : (
                <OrderButton session={session} label="Pass" disabled={!mayPlay} order={{ order: "duel_pass" }} />
              )}
              <Button label="Hint" disabled={!mayPlay} onClick={() => advise("duel_hint")} />
            </>
          )}
          {!duel.has_friend && (
            <OrderButton
              session={session}
              label="Take back"
              disabled={!duel.may_take_back}
              order={{ order: "duel_take_back" }}
            />
          )}
        </div>
        <p>{isAdvising ? "Looking for a good play…" : duel.advice}</p>
        {duel.phases.length > 0 && <p>The field repeats. The side with fewer cells picks the phase that is scored.</p>}
        {duel.phases.map(([white, black], phase) => (
          <OrderButton
            session={session}
            label={`White ${white}, Black ${black}`}
            order={{ order: "duel_phase", phase }}
          />
        ))}
        <table>
          <tr>
            <th>Generation {duel.generation}</th>
            <th>Cells</th>
            <th>Points</th>
          </tr>
          {duel.sides.map((side, index) => (
            <tr class={side.is_on_turn ? "on-turn" : ""}>
              <td>
                <i class={`swatch side${index}`} /> {side.colour}: {side.player}
              </td>
              <td>{side.cells}</td>
              <td>{side.points}</td>
            </tr>
          ))}
        </table>
        <p class="quiet">
          The cells follow Conway's Life, and a newborn takes the colour of most of its parents. A red ring marks the
          last play, and small dots show where cells will be at the next move. The field grows whenever a cell touches
          its edge. {duel.terms}
        </p>
        <Button label="Save the record" onClick={saveRecord} />
      </aside>
    </main>
  );
}

const OPPONENTS: [Player, string][] = [
  ["gentle", "The computer, gently"],
  ["easy", "The computer, easy"],
  ["medium", "The computer, medium"],
  ["hard", "The computer, hard"],
  ["person", "Someone at this screen"],
  ["friend", "A friend, by passing a link"],
];

export function NewDuelDialog({ session, onClose }: WithSession & { onClose: () => void }): JSX.Element {
  const [opponent, setOpponent] = useState("gentle");
  const [colour, setColour] = useState("White");
  const [kind, setKind] = useState("roomy");
  const start = (): void => {
    const other = opponent as Player;
    keepDuelInHistory(session);
    session.tell({
      order: "duel_new",
      players: colour === "White" ? ["person", other] : [other, "person"],
      is_static: kind === "static",
      is_roomy: kind === "roomy",
    });
    onClose();
  };
  return (
    <Dialog title="A duel" onClose={onClose}>
      <p>Two players each place a few cells, and Life takes its course. Whoever has more at the end wins.</p>
      <Select label="Against" value={opponent} choices={OPPONENTS} onChoice={setOpponent} />
      <Select
        label="You play"
        value={colour}
        choices={[
          ["White", "White, who places first"],
          ["Black", "Black, with two cells fewer"],
        ]}
        onChoice={setColour}
      />
      <Select
        label="The game"
        value={kind}
        choices={[
          ["roomy", "Dynamic, with room for a first game"],
          ["dynamic", "Dynamic: a move every 3 generations"],
          ["static", "Static: only the first cells count"],
        ]}
        onChoice={setKind}
      />
      <Button isMain label="Start" onClick={start} />
      {session.state.controls?.has_duel && !session.state.duel && (
        <Button
          label="Go on with the last duel"
          onClick={() => {
            session.tell({ order: "duel_resume" });
            onClose();
          }}
        />
      )}
    </Dialog>
  );
}
