// <warlife-world>: a live war in any page. docs/browser.md has its attributes.

import { followGestures } from "../map/gestures";
import { MapView } from "../map/map_view";
import { openSource } from "../opening";
import { messageOf, Session } from "../session";
import style from "./style.css";

/** Reads `--size 512 --rule 'Deep Red=B3'` as a shell would. */
function optionsIn(text: string): Record<string, string[]> {
  const words = (text.match(/(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g) ?? []).map((word) =>
    word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3"),
  );
  const options = new Map<string, string[]>();
  for (let index = 0; index < words.length; index += 2) {
    const [name = "", value] = words.slice(index);
    if (value === undefined) throw new Error(`${name} needs a value`);
    options.set(name, [...(options.get(name) ?? []), value]);
  }
  return Object.fromEntries(options);
}

export class WorldElement extends HTMLElement {
  static observedAttributes = ["src", "options", "engine"];

  private session?: Session;
  private opened?: Promise<void>;
  private advances: Promise<unknown> = Promise.resolve();

  /** Rejects with the cause, for bad input or a named engine that cannot run. */
  get ready(): Promise<void> {
    if (!this.opened) {
      const opened = (this.opened = this.open());
      opened.catch((error) => this.opened === opened && this.showProblem(messageOf(error)));
    }
    return this.opened;
  }

  /** Pauses, makes exactly so many generations, and gives the object that `warlife run --json` prints. */
  advance(generations: number): Promise<object> {
    const step = async (): Promise<object> => {
      await this.ready;
      return this.session!.ask({ order: "advance", generations: String(generations) });
    };
    return (this.advances = this.advances.then(step, step));
  }

  connectedCallback(): void {
    // A script may still be setting its attributes.
    queueMicrotask(() => this.isConnected && void this.ready);
  }

  disconnectedCallback(): void {
    // It may only be on its way to another place in the page.
    queueMicrotask(() => this.isConnected || this.close());
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (before === after || !this.opened) return;
    this.close();
    this.connectedCallback();
  }

  private close(): void {
    this.session?.end();
    this.session = this.opened = undefined;
  }

  private async open(): Promise<void> {
    const session = (this.session = new Session(this.getAttribute("engine") ?? "auto", false));
    this.show(session);
    await session.started;
    const options = optionsIn(this.getAttribute("options") ?? "");
    await openSource(session, this.getAttribute("src") ?? undefined, { options, runs: !this.hasAttribute("paused") });
  }

  private show(session: Session): void {
    const make = <Tag extends keyof HTMLElementTagNameMap>(
      tag: Tag,
      properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ) => Object.assign(document.createElement(tag), properties);
    const view = new MapView(session, 0);
    followGestures(view, true);
    const play = make("button", {
      textContent: "Play",
      onclick: () => session.tell({ order: "run", running: !session.state.controls?.running }),
    });
    const restart = make("button", { textContent: "Restart", onclick: () => session.tell({ order: "reset" }) });
    const caption = make("span", { className: "caption" });
    const shares = make("div", { className: "shares" });
    const bar = make("div", { className: "bar" });
    bar.append(play, restart, caption);
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    const frame = make("div", { className: "frame" });
    frame.append(view.canvas, make("p", { role: "alert" }), shares, bar);
    root.replaceChildren(make("style", { textContent: style }), frame);

    session.watch(({ notice }) => {
      const { controls, status, war, task } = session.state;
      if (notice?.is_error) this.showProblem(notice.text);
      if (!controls || !status || !war) return;
      play.textContent = controls.running ? "Pause" : "Play";
      caption.textContent =
        task?.text ?? [`Generation ${status.generation.toLocaleString("en")}`, ...war.lines].join(" · ");
      shares.replaceChildren(
        ...war.factions.map((faction, index) => {
          const share = make("i", { title: faction.name });
          Object.assign(share.style, { background: faction.shown_colour, flexGrow: status.populations[index] });
          return share;
        }),
      );
    });
  }

  private showProblem(text: string): void {
    const alert = this.shadowRoot?.querySelector("p");
    if (alert) alert.textContent = text;
  }
}
