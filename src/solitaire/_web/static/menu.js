// The menu with its settings, and the small dialogs that it leads to.

import { api } from "./api.js";
import { choices, closeDialog, field, openDialog, quiet } from "./dialog.js";
import { button, html, icon } from "./dom.js";
import { toast } from "./messages.js";
import { BACKS, prefer, preferences } from "./preferences.js";
import { GAMES } from "./variants.js";
import { dealPath, sentence } from "./words.js";

const KEYS = [
  ["← →", "Choose a pile"],
  ["↑ ↓", "Choose a card in a column"],
  ["Enter", "Pick up, then put down"],
  ["Space", "Make the obvious move, activate gold, or deal"],
  ["Esc", "Put back"],
  ["1–0 A–D H", "A column, a cell, home: type 3 then 5 to move from column 3 to 5"],
  ["S", "Deal from the stock"],
  ["U R", "Undo, redo"],
  ["T W", "Hint; can this still be won?"],
  ["M", "List every legal move"],
  ["N F", "New deal; full screen"],
];

export function showMenu(state, command) {
  const entry = (name, picture, label) =>
    button([icon(picture), label], () => {
      closeDialog();
      command(name);
    });
  const toggle = (name, label) => {
    const onchange = ({ target }) => prefer({ [name]: target.checked });
    return html(
      "label",
      { class: "check" },
      html("input", { type: "checkbox", checked: preferences[name], onchange }),
      label,
    );
  };
  const backs = BACKS.map((back) => [
    back,
    [html("span", { class: "swatch", "data-back": back }), sentence(back).slice(0, -1)],
  ]);
  openDialog("Menu", [
    html(
      "div",
      { class: "pair menu" },
      state && [
        entry("restart", "restart", "Restart"),
        state.deal && entry("share", "share", "Share this deal"),
        entry("download", "download", "Download game"),
        entry("moves", "list", "List the moves"),
      ],
      entry("new", "new", "New or saved game"),
      entry("rankings", "rankings", "Rankings"),
      entry("account", "account", "Account"),
      entry("help", "outlook", "How to play"),
      document.fullscreenEnabled &&
        entry("screen", "screen", document.fullscreenElement ? "Leave full screen" : "Full screen"),
    ),
    choices("Card backs", backs, preferences.back, (back) => prefer({ back })),
    toggle("fourColours", "Four-colour suits"),
    toggle("sound", "Sound"),
  ]);
}

export function showHelp(name) {
  const topic = (title, applies, text) =>
    (!name || applies) && html("div", {}, html("h3", {}, title), html("p", {}, text));
  const keys = KEYS.map(([pressed, meaning]) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        pressed.split(" ").map((key) => [html("kbd", {}, key), " "]),
      ),
      html("td", {}, meaning),
    ),
  );
  openDialog(
    "How to play",
    [
      html(
        "p",
        {},
        "Drag a card, or a run by its head. Or click it, and it makes the obvious move.",
      ),
      topic(
        "FreeCell",
        name && !GAMES[name].has_stock,
        "Send every card home, from ace to king. In the columns, build down in alternating colours. Each free cell holds one card, and the more room is free, the longer the run that you can move.",
      ),
      topic(
        "Gold cards",
        GAMES[name]?.has_gold,
        "Click an exposed gold card, then click a lit card to extract it, or the home area to cash the gold for points. You have ten minutes. Fewer moves and less time score more. An undo or a hint makes the game unranked.",
      ),
      topic(
        "Spider and Pouchikha",
        name && GAMES[name].has_stock,
        "Build down, whatever the suit. Only cards of one suit move together, except in Children’s Pouchikha. A run of one suit from king to ace leaves the table; clear them all to win. Fill every column, and click the stock to deal.",
      ),
      html("table", {}, html("caption", {}, "Keyboard"), html("tbody", {}, keys)),
    ],
    "wide",
  );
}

export async function showMoves(play) {
  const { moves } = await api(`/games/${play.state.id}/moves`);
  const make = (move) => () => {
    closeDialog();
    play.act(move);
  };
  const entries = moves.map(({ move, words }, i) =>
    button(sentence(words), make(move), i ? "small" : "small first"),
  );
  openDialog(
    "Legal moves",
    moves.length ? html("div", { class: "stack menu" }, entries) : quiet("There is none."),
  );
}

export function shareDeal({ game, deal }) {
  const link = html("input", {
    class: "first",
    readonly: true,
    value: location.origin + dealPath(game, deal),
    onfocus: () => link.select(),
  });
  const copy = async () => {
    await navigator.clipboard.writeText(link.value);
    closeDialog();
    toast("The link is copied");
  };
  openDialog("Share this deal", [
    field("Link", link),
    quiet("Whoever opens it gets the same cards, in a game of their own."),
    navigator.clipboard && button("Copy", copy, "primary"),
  ]);
}
