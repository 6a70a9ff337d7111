// CodeMirror, set up for Python. It is a bundle of its own, loaded on first use.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const UNTIL_NEXT_KEY = 1e12;
const fromOutside = Annotation.define();
/** @type {import("@codemirror/state").StateEffectType<number | undefined>} */
const markFault = StateEffect.define();

// These are Pygments' classes, so the theme colours the editor as it does the listing.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "m" },
  { tag: tags.comment, class: "c" },
  { tag: [tags.operator, tags.punctuation], class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
]);

const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, state }) {
    const effect = effects.find((one) => one.is(markFault));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value || effect.value > state.doc.lines) return Decoration.none;
    const { from } = state.doc.line(effect.value);
    return Decoration.set(Decoration.line({ class: "tb-faulty-line" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// The styles hang the rest of a wrapped line under its start.
const indents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const marks = [];
  for (let n = 1; n <= doc.lines; n++) {
    const { from, text } = doc.line(n);
    const style = `--tb-indent: ${text.search(/[^ ]|$/)}`;
    marks.push(Decoration.line({ attributes: { style } }).range(from));
  }
  return Decoration.set(marks);
});

/**
 * Dictation and some keyboards insert several lines in one event. Left to the browser, that can
 * join two lines at the edge of the part that the editor has drawn.
 * @param {InputEvent} event @param {EditorView} view
 */
function insertLines({ inputType, data }, view) {
  if (inputType !== "insertText" || !data?.includes("\n")) return false;
  view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input" });
  return true;
}

/**
 * @param {string} doc
 * @param {string} label
 * @param {(text: string) => void} onEdit
 */
export function createEditor(doc, label, onEdit) {
  const view = new EditorView({
    doc,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(colours),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      EditorView.lineWrapping,
      indents,
      history(),
      faultyLine,
      EditorView.domEventHandlers({ beforeinput: insertLines }),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions[0].annotation(fromOutside)) onEdit(state.doc.toString());
      }),
    ],
  });
  // Tab indents only once the reader has clicked or typed here, and Escape sets it free again.
  view.contentDOM.addEventListener("keyup", ({ key }) => {
    if (key === "Escape") view.setTabFocusMode(UNTIL_NEXT_KEY);
  });
  view.contentDOM.addEventListener("focus", () => view.setTabFocusMode(UNTIL_NEXT_KEY));
  view.contentDOM.addEventListener("click", () => view.setTabFocusMode(false));

  const help = document.createElement("div");
  help.className = "tb-keys";
  help.textContent = "Ctrl+Enter runs. Esc, then Tab, leaves the editor.";
  view.contentDOM.setAttribute("aria-description", help.textContent);
  const element = Object.assign(document.createElement("div"), {
    className: "highlight tb-editor",
  });
  element.append(view.dom, help);

  return {
    element,
    /** @param {[number, number]} [range] */
    focus(range) {
      if (range) view.dispatch({ selection: { anchor: range[0], head: range[1] } });
      view.focus();
      if (range) view.setTabFocusMode(false);
    },
    /** @param {string} insert */
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: fromOutside.of(true) });
    },
    /** @param {number} [line] */
    markFault(line) {
      view.dispatch({ effects: markFault.of(line) });
    },
  };
}
