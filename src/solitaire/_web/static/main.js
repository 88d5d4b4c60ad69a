// Starts the page, and moves between the lobby and the table.

import { loadPlayer, player, showAccount, welcome } from "./account.js";
import { api, insist } from "./api.js";
import { Board } from "./board.js";
import { closeDialog, confirmThat } from "./dialog.js";
import { byId, html, icon } from "./dom.js";
import { listenToKeyboard } from "./keyboard.js";
import { drawLobby } from "./lobby.js";
import { shareDeal, showHelp, showMenu, showMoves } from "./menu.js";
import { notice, report, toast, waiting } from "./messages.js";
import { chooseDeal } from "./new-deal.js";
import { isOver, Play } from "./play.js";
import { listenToPointer } from "./pointer.js";
import { loadPreferences, preferences } from "./preferences.js";
import { showRankings } from "./rankings.js";
import { stopWatching, watch } from "./replay.js";
import { showResult } from "./result.js";
import { showStatus } from "./status.js";
import { GAMES, loadVariants } from "./variants.js";
import { dealPath } from "./words.js";

const board = new Board(byId("table"));
const play = new Play(board);
const underWay = () => Boolean(play.state) && !isOver(play.state);
const currentGame = () => play.state?.game ?? Object.keys(GAMES)[0];
// Counts changes of view, so that a slow answer cannot pull the player back.
let journey = 0;
let starting = false;

function leaveView(view) {
  journey++;
  closeDialog();
  stopWatching();
  toast();
  notice();
  document.body.dataset.view = view;
}

/** The address is the deal's, fit to share; the history entry remembers which game it was. */
function enter(state, { fresh = false, replace = false } = {}) {
  const path = state.deal ? dealPath(state.game, state.deal) : `/game/${state.id}`;
  history[replace || play.state ? "replaceState" : "pushState"]({ id: state.id }, "", path);
  leaveView("game");
  play.open(state, fresh && state.revision === 0);
}

async function start(request, options) {
  if (starting) return;
  starting = true;
  try {
    const mine = journey;
    const state = await waiting("Finding a deal…", api("/games", request));
    if (mine === journey) enter(state, { fresh: true, ...options });
  } finally {
    starting = false;
  }
}

/** A new deal of the same game ends the one on the table. Another game's leaves it open. */
function startInstead(request) {
  const ends = underWay() && request.game === currentGame() && request.text === undefined;
  return start(ends ? { ...request, replaces: play.state.id } : request);
}

const open = async (id, options) => enter(await insist(`/games/${id}`), options);
const deal = (game) => startInstead({ game, difficulty: preferences.difficulty });
const reporting =
  (deed) =>
  (...values) =>
    Promise.resolve(deed(...values)).catch(report);

async function showLobby() {
  play.close();
  leaveView("lobby");
  document.title = byId("title").textContent = "Solitaire";
  await fillLobby();
}

async function fillLobby() {
  drawLobby((await loadPlayer(insist)).in_progress, {
    deal: reporting(deal),
    open: reporting(open),
  });
}

function watchFrames(frames, title) {
  closeDialog();
  watch(play, frames, title, () => isOver(play.state) && command("result"));
}

const accountActions = {
  open: reporting(open),
  again: reporting((id) => start({ again: id, replaces: id })),
  watch: reporting(async (id) => {
    const { frames } = await api(`/games/${id}/replay`);
    await open(id);
    watchFrames(frames, "Your game");
  }),
  changed: () => play.state || fillLobby(),
};

function restart() {
  const { id, tally } = play.state;
  const again = reporting(() => start({ again: id, replaces: id }));
  if (!underWay() || !tally.moves) return again();
  confirmThat(
    "Restart this deal?",
    "This game ends as a loss, and the same cards are dealt again.",
    "Restart",
    again,
  );
}

function exit() {
  if (!underWay()) return command("lobby");
  const question =
    GAMES[play.state.game].points === "gold"
      ? "The game ends here, and you keep its points."
      : "The game ends here, as a loss.";
  confirmThat("Exit this game?", question, "Exit Game", () => play.act("resign"));
}

const COMMANDS = {
  lobby: () => {
    history.pushState(null, "", "/");
    return showLobby();
  },
  new: () =>
    chooseDeal(
      currentGame(),
      startInstead,
      underWay() &&
        play.state.tally.moves > 0 &&
        "Another deal of this game ends the one on the table.",
    ),
  deal: () => deal(currentGame()),
  restart,
  exit,
  undo: () => play.act("undo"),
  redo: () => play.act("redo"),
  hint: () => play.hint(),
  outlook: () => play.outlook(),
  result: () =>
    showResult(play.state, { command, watch: watchFrames, registered: Boolean(player.name) }),
  rankings: () => showRankings(currentGame(), null),
  "deal-rankings": () => showRankings(currentGame(), play.state.deal),
  account: () => showAccount(accountActions),
  menu: () => showMenu(play.active ? play.state : null, command),
  help: () => showHelp(play.state?.game),
  moves: () => showMoves(play),
  share: () => shareDeal(play.state),
  download: () =>
    html("a", { href: `/api/games/${play.state.id}/download`, download: true }).click(),
  screen: () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
};

const command = reporting((name) => ready.then(COMMANDS[name]));

/** Shows whatever the address names. */
async function arrive() {
  const [, kind, name, number] = location.pathname.split("/");
  const id = history.state?.id ?? (kind === "game" && name);
  const byLink = { deal: { deal: number }, daily: { daily: true } }[kind];
  if (!id && !byLink) return showLobby();
  try {
    const known =
      id &&
      (await insist(`/games/${id}`).catch((error) => (byLink ? null : Promise.reject(error))));
    if (known) enter(known, { replace: true });
    else await start({ game: name, ...byLink, resume: true }, { replace: true });
  } catch (error) {
    if (!play.state) {
      history.replaceState(null, "", "/");
      await showLobby();
    }
    report(error);
  }
}

/** A link to a deal opens in place. The browser would take a link to this page for a reload. */
function followLink(event) {
  const link = event.target.closest('a[href^="/deal/"], a[href^="/daily/"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  closeDialog();
  history.pushState(null, "", link.href);
  arrive();
}

loadPreferences();
document.addEventListener("click", followLink);
for (const control of document.querySelectorAll("[data-icon]"))
  control.prepend(icon(control.dataset.icon));
for (const control of document.querySelectorAll("[data-do]"))
  control.addEventListener("click", () => command(control.dataset.do));
listenToPointer(board, play);
listenToKeyboard(board, play, command);
showStatus(play, command);
play.addEventListener("ended", () => command("result"));
const ready = loadVariants(insist);
ready
  .then(() => {
    addEventListener("popstate", arrive);
    return welcome(accountActions, arrive);
  })
  .catch(report);
