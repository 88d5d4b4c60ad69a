// The dialog at the end of a game.

import { api } from "./api.js";
import { costOfHelp } from "./costs.js";
import { form, openDialog, quiet, submitButton } from "./dialog.js";
import { button, html } from "./dom.js";
import { GAMES } from "./variants.js";
import { counted, duration, figure, sentence } from "./words.js";

const TITLES = { won: "You won!", resigned: "Game over", "timed-out": "Time is up" };

function parts({ game, score, tally }) {
  if (GAMES[game].points === "gold") {
    return [
      ["Cards home", score.cards],
      ["Gold cashed", score.gold],
      [`Time bonus (${duration(tally.seconds)} played)`, score.time_bonus],
      [`Move bonus (${counted(score.charged_moves, "charged move")})`, score.move_bonus],
      ["Score", score.total],
    ];
  }
  const points = GAMES[game].points ? [["Score", score.total]] : [];
  return [
    ["Time", duration(tally.seconds)],
    ...points,
    ["Moves", tally.moves],
    ["Hints", tally.hints],
    ["Undos", tally.undos],
    ["Count", tally.count],
  ];
}

function comparison({ score }, solution) {
  if (solution.verdict === "unwinnable")
    return "The solver has proved that this deal cannot be won.";
  if (solution.verdict === "unknown") return "The solver found no win in the time that it had.";
  const proof = solution.optimal ? "Nothing better is possible." : "Better may be possible.";
  if (solution.score === null)
    return `The solver, seeing every card, wins in ${counted(solution.length, "move")}. ${proof}`;
  const yours = figure(score.total - score.time_bonus);
  return `Before the time bonus, you scored ${yours} and the solver’s best is ${figure(solution.score)}. ${proof}`;
}

function notes({ earned, why, result, retry }, registered) {
  return [
    earned && "you earned an achievement point",
    why,
    !why && !result && "no move was made, so nothing is recorded",
    !why && result && retry && "this result is ranked as a retry",
    !why && result && !registered && "register, and your results join the rankings",
  ]
    .filter(Boolean)
    .map(sentence)
    .join(" ");
}

export function showResult(state, { command, watch, registered }) {
  const rows = parts(state).map(([name, value], i, all) =>
    html(
      "tr",
      { class: i === all.length - 1 && "total" },
      html("th", { scope: "row" }, name),
      html("td", {}, value.toLocaleString("en")),
    ),
  );
  const solver = html(
    "p",
    { class: "panel", id: "solver", role: "status" },
    "The solver is playing this deal…",
  );
  api(`/games/${state.id}/solution`, { line: false }).then(
    (solution) => (solver.textContent = comparison(state, solution)),
    (error) => (solver.textContent = sentence(error.message)),
  );

  async function look(at) {
    const { frames } = await (at === "solver"
      ? api(`/games/${state.id}/solution`, {})
      : api(`/games/${state.id}/replay`));
    if (!frames.length) throw new Error("the solver has no winning line to show");
    if (dialog.open) watch(frames, at === "solver" ? "The solver’s line" : "Your game");
  }

  const cost = costOfHelp(state);
  const content = [
    // No button has the focus: the game can end under a key that was meant for the cards.
    html(
      "table",
      { class: "sums first", tabindex: -1, "aria-label": "Result" },
      html("tbody", {}, rows),
    ),
    solver,
    quiet(notes(state.standing, registered)),
    form(
      look,
      html(
        "div",
        { class: "pair" },
        button("New deal", () => command("deal"), "primary"),
        button("Play it again", () => command("restart")),
        submitButton("Watch your replay", "", "own"),
        button("Rankings", () => command("deal-rankings")),
        submitButton("Watch the solver", "", "solver"),
        button("All games", () => command("lobby")),
      ),
      cost && quiet(`The solver’s line is help: after it, ${cost}.`),
    ),
  ];
  const dialog = openDialog(TITLES[state.status], content, "unasked");
}
