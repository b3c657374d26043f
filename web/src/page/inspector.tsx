import type { JSX } from "preact";
import { OrderButton, useParts, type WithSession } from "./controls";

/** Why the picked cell lives or dies. */
export function Inspector({ session }: WithSession): JSX.Element | null {
  const { inspection: cell } = useParts(session, "inspection");
  if (!cell) return null;
  const verdict = (qualifies: boolean): string =>
    cell.is_empty ? (qualifies ? "qualifies" : "does not qualify") : qualifies ? "survives" : "dies";
  return (
    <section class="inspector" aria-label="The picked cell">
      <div class="around" aria-hidden="true">
        {cell.around.map((colour) => (
          <i style={{ background: colour ?? "" }} />
        ))}
      </div>
      <div class="words">
        <p>
          <b>Next: {cell.outcome}.</b> {cell.reason}
        </p>
        <p class="quiet">
          Cell {cell.x}, {cell.y}. {cell.origin}{" "}
          {cell.claims
            .map((claim) => `${claim.name} counts ${claim.count}, and ${verdict(claim.qualifies)}.`)
            .join(" ")}
        </p>
      </div>
      <OrderButton session={session} icon="close" label="Stop explaining" order={{ order: "escape" }} />
    </section>
  );
}
