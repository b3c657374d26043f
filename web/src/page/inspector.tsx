import type { JSX } from "preact";
import { OrderButton, useParts, type WithSession } from "./controls";

/** Why the picked cell lives or dies. */
export function Inspector({ session }: WithSession): JSX.Element | null {
  const { inspection: cell } = useParts(session, "inspection");
  if (!cell) return null;
  const claims = cell.claims.map(({ name, rule, count, qualifies }) =>
    cell.is_empty
      ? `${name} (${rule}) counts ${count}${qualifies ? ", which qualifies" : ""}.`
      : `${name}'s rule is ${rule}.`,
  );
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
          {claims.join(" ")} {cell.origin} This is cell {cell.x}, {cell.y}.
        </p>
      </div>
      <OrderButton session={session} icon="close" label="Stop explaining" order={{ order: "escape" }} />
    </section>
  );
}
