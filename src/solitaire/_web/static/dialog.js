// Dialogs, and the pieces that they are made of.

import { button, html, icon, present } from "./dom.js";
import { GAMES, titleOf } from "./variants.js";
import { sentence } from "./words.js";

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/** Opens a dialog in place of any other. */
export function openDialog(title, content, kind = "") {
  closeDialog();
  const dialog = html(
    "dialog",
    { class: kind, "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    html(
      "div",
      { class: "top" },
      html("h2", { id: "dialog-title" }, title),
      html("button", { class: "tool", "aria-label": "Close", onclick: closeDialog }, icon("close")),
    ),
    html("div", { class: "content" }, content),
  );
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && closeDialog());
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector(".first")?.focus();
  return dialog;
}

export function confirmThat(title, question, label, deed) {
  const agree = () => {
    closeDialog();
    deed();
  };
  const buttons = [button("Keep playing", closeDialog), button(label, agree, "primary first")];
  openDialog(title, [html("p", {}, question), html("div", { class: "pair" }, buttons)]);
}

export const quiet = (...text) => html("p", { class: "quiet" }, text);
export const field = (label, control) => html("label", { class: "field" }, label, control);

export function gameSelect(name) {
  const options = Object.keys(GAMES).map((game) =>
    html("option", { value: game, selected: game === name }, titleOf(game)),
  );
  return html("select", {}, options);
}

/** Radio buttons. Each option is a value and its label. */
export function choices(legend, options, current, choose) {
  const radios = options.map(([value, label]) =>
    html(
      "label",
      {},
      html("input", {
        type: "radio",
        name: legend,
        checked: value === current,
        onchange: () => choose(value),
      }),
      label,
    ),
  );
  return html(
    "fieldset",
    {},
    html("legend", {}, legend),
    html("div", { class: "choices" }, radios),
  );
}

/** A form whose `submit` may be slow, and whose refusal shows beneath it. Only a search may overlap itself. */
export function form(submit, ...content) {
  const error = html("p", { class: "error", role: "alert" });
  let working = false;
  async function onsubmit(event) {
    event.preventDefault();
    const repeatable = event.target.role === "search";
    if (working && !repeatable) return;
    working = true;
    error.textContent = "";
    try {
      await submit(event.submitter?.value);
    } catch (refusal) {
      error.textContent = sentence(refusal.message);
    }
    working = false;
  }
  return html("form", { class: "stack", onsubmit }, content, error);
}

export const submitButton = (label, kind = "", value = "") =>
  html("button", { class: `button ${kind}`, value }, label);

export function table(caption, headings, rows, empty) {
  if (!rows.length) return html("div", {}, html("h3", {}, caption), quiet(empty));
  const head = html(
    "thead",
    {},
    html(
      "tr",
      {},
      headings.map((heading) => html("th", { scope: "col" }, heading)),
    ),
  );
  const content = html("table", {}, html("caption", {}, caption), head, html("tbody", {}, rows));
  return html(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": caption },
    content,
  );
}

export const row = (cells, kind) =>
  html("tr", { class: kind }, present(cells.map((cell) => cell !== false && html("td", {}, cell))));
