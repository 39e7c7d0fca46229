/** Small controls that several panels use. */

import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { dialog, endGesture, notice } from "./state/store";

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, shortcut, pressed, ...rest }: IconButtonProps) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button
      type="button"
      class="icon"
      title={title}
      aria-label={label}
      aria-pressed={pressed}
      {...rest}
    >
      <Icon size={17} />
    </button>
  );
}

interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function NumberField({ label, value, min, max, onChange }: NumberProps) {
  const commit = (input: HTMLInputElement) => {
    const typed = Number.isNaN(input.valueAsNumber) ? value : Math.round(input.valueAsNumber);
    input.valueAsNumber = Math.min(Math.max(typed, min), max);
    if (input.valueAsNumber !== value) onChange(input.valueAsNumber);
  };
  // Set only when it changes, so that a map that arrives meanwhile leaves what is being typed.
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => void (field.current && Object.assign(field.current, { value })), [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        ref={field}
        type="number"
        min={min}
        max={max}
        onChange={(event) => commit(event.currentTarget)}
      />
    </label>
  );
}

/** One drag is one step of the history. */
export function Slider({
  label,
  onChange,
  ...rest
}: NumberProps & { step: number; words: string }) {
  const { words, ...range } = rest;
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={words}
      {...range}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      onChange={endGesture}
    />
  );
}

export function Toggle(props: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** A canvas that shows a picture at its own size, for CSS to scale. */
export function Thumbnail({ image }: { image: ImageData | ImageBitmap | undefined }) {
  const paint = (canvas: HTMLCanvasElement | null) => {
    if (!canvas || !image) return;
    Object.assign(canvas, { width: image.width, height: image.height });
    if (image instanceof ImageData) canvas.getContext("2d")?.putImageData(image, 0, 0);
    else canvas.getContext("2d")?.drawImage(image, 0, 0);
  };
  return <canvas ref={paint} class="thumbnail" />;
}

export function Notice() {
  if (!notice.value) return null;
  return (
    <div class="notice" role="alert">
      <pre>{notice.value}</pre>
      <IconButton
        icon={X}
        label="Dismiss"
        onClick={() => {
          notice.value = "";
        }}
      />
    </div>
  );
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onClose={() => {
        dialog.value = null;
      }}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => element.current?.close()} />
      </header>
      {children}
      <Notice />
    </dialog>
  );
}
