import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { drawable } from "../map/map_view";
import { Dialog, useParts, type WithSession } from "./controls";

function Sample({ session, name }: WithSession & { name: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(
    () =>
      session.watch(({ samples }) => {
        const piece = samples?.[name]?.pieces[0];
        if (piece && canvas.current) drawable(piece, canvas.current);
      }),
    [session, name],
  );
  return <canvas ref={canvas} />;
}

/** The built-in wars, each running small. The war behind it waits, so that they have the time. */
export function GalleryDialog({ session, onClose }: WithSession & { onClose: () => void }): JSX.Element {
  const { gallery } = useParts(session, "gallery");
  const resumes = useRef(session.state.controls?.running ?? false);
  useEffect(() => {
    session.tell({ order: "run", running: false });
    session.tell({ order: "gallery", shown: true });
    return () => {
      session.tell({ order: "gallery", shown: false });
      if (resumes.current) session.tell({ order: "run", running: true });
    };
  }, [session]);
  const open = (source: string): void => {
    resumes.current = false;
    session.tell({ order: "open", source });
    onClose();
  };
  return (
    <Dialog isWide title="Gallery" onClose={onClose}>
      <p class="quiet">The browser's Back returns to the war that you have now.</p>
      <div class="gallery">
        {gallery?.map(({ name, remark }) => (
          <button type="button" key={name} onClick={() => open(name)}>
            <Sample session={session} name={name} />
            <b>{name}</b>
            <small>{remark}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
