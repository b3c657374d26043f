// The small parts that the page is made of.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame, Order } from "../protocol";
import { messageOf, type Session } from "../session";

export interface WithSession {
  session: Session;
}

/** The state, for a component that is drawn again when one of these parts changes. */
export function useParts(session: Session, ...parts: (keyof Frame)[]): Frame {
  const [, setState] = useState(session.state);
  useEffect(() => {
    setState(session.state);
    return session.watch((changes) => parts.some((part) => part in changes) && setState(session.state));
  }, [session]);
  return session.state;
}

export const whole = (number: number): string => Math.round(number).toLocaleString("en");
export const newSeed = (): string => String(1 + Math.floor(Math.random() * 999_999));

const ICONS = {
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  step: "M6 6l9 6-9 6zM18 6v12",
  back: "M18 6l-9 6 9 6zM6 6v12",
  forward: "M3 6l8 6-8 6zM13 6l8 6-8 6z",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
};

interface ButtonProps {
  label: string;
  onClick: () => void;
  /** In place of the label, which is then only told. */
  icon?: keyof typeof ICONS;
  hint?: string;
  disabled?: boolean;
  pressed?: boolean;
  isMain?: boolean;
  class?: string;
}

export function Button({
  label,
  onClick,
  icon,
  hint,
  disabled,
  pressed,
  isMain,
  class: name,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={[icon && "icon", isMain && "main", name].filter(Boolean).join(" ")}
      aria-label={icon && label}
      aria-pressed={pressed}
      title={hint ?? (icon && label)}
      disabled={disabled}
      onClick={onClick}
    >
      {icon ? (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      ) : (
        label
      )}
    </button>
  );
}

/** A button that gives an order. */
export function OrderButton({
  session,
  order,
  ...rest
}: WithSession & Omit<ButtonProps, "onClick"> & { order: Order }): JSX.Element {
  return <Button {...rest} onClick={() => session.tell(order)} />;
}

interface FieldProps {
  label: string;
  value: string;
  /** If this rejects, the text stays, with the cause below it. */
  onCommit: (text: string) => Promise<unknown>;
  placeholder?: string;
  list?: string;
}

/** Text that takes effect on Enter, or when it is left. */
export function Field({ label, value, onCommit, placeholder, list }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState("");
  const forget = (): void => {
    setTyped(undefined);
    setProblem("");
  };
  useEffect(forget, [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        aria-label={label}
        value={typed ?? value}
        placeholder={placeholder}
        list={list}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        aria-invalid={problem !== ""}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Escape" && forget()}
        onChange={(event) =>
          void onCommit(event.currentTarget.value).then(forget, (error) => setProblem(messageOf(error)))
        }
      />
      {problem && <small role="alert">{problem}</small>}
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** Each is a value, or a value and what it is called. */
  choices: (string | [string, string])[];
  onChoice: (value: string) => void;
  isBare?: boolean;
}

export function Select({ label, value, choices, onChoice, isBare }: SelectProps): JSX.Element {
  const select = (
    <select aria-label={label} value={value} onChange={(event) => onChoice(event.currentTarget.value)}>
      {choices.map((choice) => {
        const [own, text] = typeof choice === "string" ? [choice, choice] : choice;
        return <option value={own}>{text}</option>;
      })}
    </select>
  );
  return isBare ? (
    select
  ) : (
    <label class="field">
      <span>{label}</span>
      {select}
    </label>
  );
}

export function Swatch({ colour }: { colour: string }): JSX.Element {
  return <i class="swatch" style={{ background: colour }} />;
}

interface DialogProps {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, isWide, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close(); // which gives the focus back
  return (
    <dialog
      ref={dialog}
      class={isWide ? "wide" : ""}
      aria-label={title}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <Button icon="close" label="Close" onClick={close} />
        </header>
        {children}
      </div>
    </dialog>
  );
}

/** Text to send to someone, with the ways to do that. */
export function Copyable({ text, what, rows }: { text: string; what: string; rows?: number }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState("");
  const copy = (): void => {
    box.current?.select(); // for Ctrl+C, where a page may not use the clipboard
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => undefined,
    );
  };
  return (
    <div class="copyable">
      <textarea
        ref={box}
        readOnly
        rows={rows ?? 1}
        aria-label={`The ${what}`}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row">
        <Button isMain label={copied === text ? "Copied" : `Copy the ${what}`} onClick={copy} />
        {"share" in navigator && (
          <Button label="Send…" onClick={() => void navigator.share({ text }).catch(() => undefined)} />
        )}
      </div>
    </div>
  );
}

export function download(name: string, content: BlobPart): void {
  const address = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
