import { WorldElement } from "./element/world_element";
import { PageElement } from "./page/page_element";

// A notebook has the script once for each world that it shows.
if (!customElements.get("warlife-world")) {
  customElements.define("warlife-world", WorldElement);
  customElements.define("warlife-page", PageElement);
}
