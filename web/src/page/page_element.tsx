// <warlife-page>: the whole page. Its `src` is what it opens when its address holds no war.

import { render } from "preact";
import { Session } from "../session";
import { openFirstWar } from "./keeping";
import { Page } from "./page";
import style from "./style.css";

export class PageElement extends HTMLElement {
  connectedCallback(): void {
    const session = new Session(new URLSearchParams(location.search).get("engine") ?? "auto", true);
    document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
    this.replaceChildren();
    render(<Page session={session} />, this);
    void openFirstWar(session, this.getAttribute("src") ?? "spirals");
  }
}
