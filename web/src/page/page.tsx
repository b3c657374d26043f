// The page's frame: the heading, the map between its bars, the panel, and whichever dialog is open.

import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { followGestures } from "../map/gestures";
import { MapView } from "../map/map_view";
import { PopulationChart } from "./chart";
import { Button, OrderButton, useParts, type WithSession } from "./controls";
import { DuelScreen, NewDuelDialog } from "./duel";
import { GalleryDialog } from "./gallery";
import { Inspector } from "./inspector";
import { followShortcuts, HelpDialog } from "./keys";
import { MeasureDialog } from "./measure";
import { Panel } from "./panel";
import { ShareDialog } from "./share";
import { FastForwardDialog, ToolBar, Transport } from "./bars";

const CHART_COLUMNS = 300;
const NOTICE_MILLISECONDS = 7000;

const DIALOGS = {
  gallery: GalleryDialog,
  share: ShareDialog,
  duel: NewDuelDialog,
  measure: MeasureDialog,
  forward: FastForwardDialog,
  help: HelpDialog,
};

export type Shower = (dialog: keyof typeof DIALOGS) => void;

/** Who hunts whom, or else what the world is. */
function Headline({ session }: WithSession): JSX.Element {
  const { war, duel } = useParts(session, "war", "duel");
  const text = duel
    ? duel.goal
    : war?.lines.length
      ? war.lines.join(". ") + "."
      : (war?.description.split("\n")[0] ?? "") || war?.name;
  return <p class="headline">{text}</p>;
}

function Notice({ session }: WithSession): JSX.Element | null {
  const { notice } = useParts(session, "notice");
  const [dismissed, setDismissed] = useState<typeof notice>(null);
  useEffect(() => {
    const timer = setTimeout(() => setDismissed(notice), NOTICE_MILLISECONDS * (notice?.is_error ? 3 : 1));
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice || notice === dismissed) return null;
  return (
    <div class={notice.is_error ? "notice error" : "notice"} role={notice.is_error ? "alert" : "status"}>
      <p>{notice.text}</p>
      <Button icon="close" label="Dismiss" onClick={() => setDismissed(notice)} />
    </div>
  );
}

/** What is being waited for, or else what to try next. */
function Advice({ session }: WithSession): JSX.Element {
  const { task, controls, legend } = useParts(session, "task", "controls", "legend");
  if (task) {
    return (
      <div class="advice">
        <span>{task.text}</span>
        {task.done !== null && <progress value={task.done} />}
        {task.done !== null && <OrderButton session={session} label="Stop" order={{ order: "cancel" }} />}
      </div>
    );
  }
  if (controls?.far_generation) {
    const generation = String(controls.far_generation);
    return (
      <div class="advice">
        <span>The link's moment is a long way on.</span>
        <OrderButton isMain session={session} label="Go there" order={{ order: "go_to", generation }} />
      </div>
    );
  }
  return (
    <div class="advice">
      <span>{legend?.title || controls?.advice}</span>
      {legend?.ramp.length ? (
        <small class="ramp">
          {legend.start} <i style={{ background: `linear-gradient(90deg, ${legend.ramp.join()})` }} /> {legend.end}
        </small>
      ) : null}
    </div>
  );
}

function WarScreen({ session, show, isHidden }: WithSession & { show: Shower; isHidden: boolean }): JSX.Element {
  const view = useMemo(() => new MapView(session, CHART_COLUMNS), [session]);
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    holder.current?.prepend(view.canvas);
    followGestures(view, false);
  }, [view]);
  return (
    <main class="war" hidden={isHidden}>
      <ToolBar view={view} />
      <div class="map" ref={holder} />
      <Inspector session={session} />
      <Advice session={session} />
      <Transport session={session} show={show} />
      <PopulationChart session={session} />
      <Panel session={session} show={show} />
    </main>
  );
}

export function Page({ session }: WithSession): JSX.Element {
  const { duel } = useParts(session, "duel");
  const [shown, show] = useState<keyof typeof DIALOGS>();
  useEffect(() => followShortcuts(session, show), [session]);
  const Shown = shown && DIALOGS[shown];
  return (
    <>
      <header class="top">
        <h1>warlife</h1>
        <Headline session={session} />
        <nav>
          {duel ? (
            <OrderButton session={session} label="Back to the war" order={{ order: "duel_leave" }} />
          ) : (
            <Button label="Gallery" onClick={() => show("gallery")} />
          )}
          <Button label={duel ? "New duel" : "Duel"} onClick={() => show("duel")} />
          {!duel && <Button isMain label="Share" onClick={() => show("share")} />}
        </nav>
      </header>
      <WarScreen session={session} show={show} isHidden={Boolean(duel)} />
      {duel && <DuelScreen session={session} duel={duel} />}
      <Notice session={session} />
      {Shown && <Shown session={session} onClose={() => show(undefined)} />}
    </>
  );
}
