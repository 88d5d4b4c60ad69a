// The dialog for a new game: a fresh deal, a number, a pasted position or a saved game.

import { choices, field, form, gameSelect, openDialog, quiet, submitButton } from "./dialog.js";
import { html } from "./dom.js";
import { prefer, preferences } from "./preferences.js";

const DIFFICULTIES = [
  ["winnable", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
  ["random", "Luck"],
];
const LARGEST_FILE = 64_000;

/** `start` takes the body of POST /api/games. */
export function chooseDeal(name, start, warning) {
  const game = gameSelect(name);
  const number = html("input", { inputmode: "numeric", required: true, autocomplete: "off" });
  const position = html("textarea", {
    rows: 6,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const file = html("input", {
    type: "file",
    required: true,
    onchange: () => file.form.requestSubmit(),
  });
  const progress = html(
    "p",
    { class: "quiet", role: "status" },
    "The deal can be won, unless you choose Luck.",
  );
  const folded = (summary, content) => html("details", {}, html("summary", {}, summary), content);

  async function deal(kind) {
    const explanation = progress.textContent;
    progress.textContent = "Finding a deal…";
    try {
      await start({
        game: game.value,
        ...(kind ? { daily: true, resume: true } : { difficulty: preferences.difficulty }),
      });
    } finally {
      progress.textContent = explanation;
    }
  }

  async function load() {
    const [chosen] = file.files;
    if (chosen.size > LARGEST_FILE) throw new Error("that file is too large to be a saved game");
    await start({ game: game.value, text: await chosen.text() });
  }

  openDialog("New deal", [
    field("Game", game),
    form(
      deal,
      choices("Difficulty", DIFFICULTIES, preferences.difficulty, (difficulty) =>
        prefer({ difficulty }),
      ),
      progress,
      html(
        "div",
        { class: "pair" },
        submitButton("Deal", "primary first"),
        submitButton("Deal of the day", "", "daily"),
      ),
    ),
    warning && quiet(warning),
    folded(
      "Enter a deal number",
      form(
        () => start({ game: game.value, deal: number.value.replace(/[\s,#]/g, "") }),
        field("Deal number", number),
        submitButton("Play this deal"),
      ),
    ),
    folded(
      "Paste a position",
      form(
        () => start({ game: game.value, text: position.value }),
        field("Position, one column to a line", position),
        submitButton("Play this position"),
      ),
    ),
    folded("Load a saved game", form(load, field("Saved game", file))),
  ]);
}
