import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../session";
import { Copyable, Dialog, useParts, type WithSession } from "./controls";

export function MeasureDialog({ session, onClose }: WithSession & { onClose: () => void }): JSX.Element {
  const { task } = useParts(session, "task");
  const [report, setReport] = useState<string[]>();
  useEffect(() => {
    const began = performance.now();
    const took = (): string => `Measured in ${Math.round((performance.now() - began) / 1000)} s`;
    session.ask<string[]>({ order: "measure" }).then(
      (lines) => setReport([...lines, navigator.userAgent, took()]),
      (error) => setReport([messageOf(error)]),
    );
  }, [session]);
  return (
    <Dialog title="Measure my GPU" onClose={onClose}>
      <p>
        Each engine is held against the plain rules on a small world, and then timed on a large one. The report stays
        here unless you copy it.
      </p>
      {report ? (
        <Copyable what="report" rows={report.length + 2} text={report.join("\n")} />
      ) : (
        <p class="row" role="status">
          <progress /> {task?.text}
        </p>
      )}
    </Dialog>
  );
}
