/** The rules as text. Its history is the page's, so one undo covers typing, sliders and painting. */

import { defaultKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type Text } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { computed, effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { failure, rules } from "../engine/follow";
import { get } from "../state/sections";
import { change, endGesture, sections, setup, text } from "../state/store";

/** Typing after a pause this long is a new step of the history. */
const PAUSE_MS = 700;

/** Marks a change that came from the work, and so need not go back to it. */
const echo = Annotation.define<boolean>();
const name = computed(() => setup.value.name);
const work = computed(() => setup.value.id);

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.atom, color: "var(--accent)", fontWeight: "600" },
]);

function attach(parent: HTMLElement) {
  let lastTyped = 0;
  const editor = new EditorView({
    parent,
    extensions: [
      [lintGutter(), lineNumbers(), highlightActiveLine(), drawSelection(), bracketMatching()],
      [StreamLanguage.define(toml), syntaxHighlighting(colours), EditorView.lineWrapping],
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((each) => each.annotation(echo))) return;
        if (performance.now() - lastTyped > PAUSE_MS) endGesture();
        lastTyped = performance.now();
        change({ text: state.doc.toString() }, "typing");
      }),
    ],
  });
  let shownWork: string | undefined;
  effect(() => {
    const changes = difference(editor.state.doc.toString(), text.value);
    const effects = EditorView.scrollIntoView(
      shownWork === work.value ? changes.from + changes.insert.length : 0,
      { yMargin: 120 },
    );
    shownWork = work.value;
    if (changes.to > changes.from || changes.insert)
      editor.dispatch({ changes, effects, annotations: echo.of(true) });
  });
  effect(() => {
    const found = [failure.value, rules.value] as const;
    // The editor takes no change while it reports one.
    queueMicrotask(() =>
      editor.dispatch(setDiagnostics(editor.state, diagnostics(editor.state.doc, ...found))),
    );
  });
}

/** The one stretch that differs, so that the caret and the scroll stay put. */
function difference(old: string, next: string) {
  const shorter = Math.min(old.length, next.length);
  let [from, after] = [0, 0];
  while (from < shorter && old[from] === next[from]) from++;
  while (from + after < shorter && old.at(-1 - after) === next.at(-1 - after)) after++;
  return { from, to: old.length - after, insert: next.slice(from, next.length - after) };
}

function diagnostics(
  doc: Text,
  error: typeof failure.value,
  checked: typeof rules.value,
): Diagnostic[] {
  if (error?.file === name.value && error.line && error.line <= doc.lines) {
    const { from, to } = doc.line(error.line);
    return [{ from, to, severity: "error", message: error.message }];
  }
  const findings = new Map(checked?.swatches.map((swatch) => [swatch.name, swatch.findings]));
  return (sections.value ?? []).flatMap((section) => {
    const [from = 0, to = 0] = section.entries.get("name")?.range ?? [];
    const found = section.kind === "tile" ? findings.get(String(get(section, "name"))) : [];
    return (found ?? []).map((message) => ({ from, to, severity: "warning" as const, message }));
  });
}

export function Editor() {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => void (holder.current && attach(holder.current)), []);
  return (
    <section class="panel editor" aria-label="Editor">
      <h2 class="bar">{name}</h2>
      <div ref={holder} />
    </section>
  );
}
