// Sending the war to someone, and saving it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NamedBytes, Saving } from "../protocol";
import { messageOf } from "../session";
import { Button, Copyable, Dialog, download, useParts, whole, type WithSession } from "./controls";
import { linkAddress } from "./keeping";

/** Where the strictest chats end a message. */
const LONG_LINK = 2000;

const FILES: [label: string, what: Saving, extension: string, hint: string][] = [
  ["Web page", "page", "html", "One file that plays this war in any browser, offline"],
  ["Scenario", "scenario", "toml", "Your rules, as text; with the cells, if you have edited them"],
  ["Replay", "replay", "toml", "The start, and each of your edits in its generation"],
  ["Snapshot", "world", "wol", "The cells as they are, with the history"],
  ["Picture", "world", "png", "What the map shows"],
  ["Pattern", "world", "rle", "The cells alone, as Golly has them"],
  ["Populations", "history", "csv", "Every generation's, as a table"],
];

export function ShareDialog({ session, onClose }: WithSession & { onClose: () => void }): JSX.Element {
  const { war } = useParts(session, "war");
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState("");
  const [isSaving, setSaving] = useState(false);
  useEffect(() => {
    session
      .ask<string>({ order: "link" })
      .then(setLink, (error) => setProblem(`This war has no link: ${messageOf(error)}.`));
  }, [session]);

  const save = async (what: Saving, extension: string): Promise<void> => {
    const stem = war?.name.replace(/\.\w+$/, "").replace(/^link$/, "") || "war";
    // The C++ looks for the player as it does on the desktop.
    const player = {
      name: "/web/warlife.js",
      bytes: new TextEncoder().encode(what === "page" ? `(${String(warlifePlayer)})();` : ""),
    };
    setSaving(true);
    try {
      for (const file of await session.ask<NamedBytes[]>({ order: "save", what, file: `${stem}.${extension}` }, [
        player,
      ]))
        download(file.name, file.bytes);
    } catch (error) {
      setProblem(messageOf(error));
    }
    setSaving(false);
  };
  const generation = Number(new URLSearchParams(link).get("generation"));
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
  return (
    <Dialog title="Share" onClose={onClose}>
      {link && (
        <>
          <p>This link holds the whole war, at generation {whole(generation)}. No server keeps anything.</p>
          <Copyable what="link" text={linkAddress(link)} />
          {link.length > LONG_LINK && (
            <p class="warning">
              It has {whole(link.length)} letters, since it holds cells that were placed or opened. A chat may cut it
              short; the web page below is safer.
            </p>
          )}
          {isLocal && (
            <p class="quiet">
              This page is on your own machine. A friend pastes the link into their warlife, or opens the web page
              below.
            </p>
          )}
        </>
      )}
      {problem && (
        <p class="warning" role="alert">
          {problem}
        </p>
      )}
      <h3>Save as a file</h3>
      <div class="files">
        {FILES.map(([label, what, extension, hint]) => (
          <>
            <Button label={label} disabled={isSaving} onClick={() => void save(what, extension)} />
            <span class="quiet">{hint}</span>
          </>
        ))}
      </div>
    </Dialog>
  );
}
