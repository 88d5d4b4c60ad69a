// The game on the table: turns a player's gestures into the moves that the server has listed.
//
// Events: "state" for any news from the server, "table" when the cards have changed, and "ended".

import { api, insist } from "./api.js";
import { isColumn } from "./board.js";
import { pause } from "./dom.js";
import { COLUMNS } from "./layout.js";
import { report, speak, toast, waiting } from "./messages.js";
import { celebrate, shake } from "./motion.js";
import { sound } from "./sound.js";
import { GAMES } from "./variants.js";
import { cardName, counted, placeName, sentence } from "./words.js";

const SOUNDS = { activate: "chime", cash: "cash", deal: "deal", home: "home" };
const cardsHome = (state) => state.table.foundations.flat().length;
export const isOver = (state) => !["playing", "stuck"].includes(state.status);

export class Play extends EventTarget {
  state = null;
  /** True while a replay has the board. */
  lent = false;
  #queue = Promise.resolve();
  #pending = 0;

  constructor(board) {
    super();
    this.board = board;
  }

  get active() {
    return Boolean(this.state) && !this.lent;
  }

  get busy() {
    return this.#pending > 0;
  }

  open(state, fresh = false) {
    this.lent = false;
    this.board.open(state.game, state.table, fresh);
    this.#adopt(state, true);
  }

  close() {
    this.state = null;
  }

  /** Runs `deed` once every move made so far has been answered. */
  async whenSettled(deed) {
    while (this.busy) await this.#queue;
    if (this.active) deed();
  }

  /** Whether a card answers only to a click: the stock, and any card while gold is active. */
  isClickedOnly(card) {
    return (
      !this.active || this.state.table.gold_active || this.board.locate(card)?.place === "stock"
    );
  }

  /** The cards that come up with `card`. If there are none, it says why. */
  lift(card) {
    const at = this.board.locate(card);
    if (!at) return [];
    const most = isColumn(at.place)
      ? this.state.liftable[COLUMNS.indexOf(at.place)]
      : Number(at.place !== "h" && !isOver(this.state));
    if (at.count <= most) return this.board.top(at.place, at.count);
    this.#refuse(at);
    return [];
  }

  /** The legal move that puts `card` on the first of `places` that takes it. */
  dropMove(card, places, anyCount = false) {
    const at = this.board.locate(card);
    if (!at || !this.active || places[0] === at.place) return undefined;
    const moves = this.#movesFrom(at.place, anyCount ? undefined : at.count).sort(
      (a, b) => b.count - a.count,
    );
    return places.map((place) => moves.find((move) => move.to === place)).find(Boolean);
  }

  drop(card, places, anyCount = false) {
    this.#enqueue(async () => {
      const [move, at] = [this.dropMove(card, places, anyCount), this.board.locate(card)];
      if (move) return this.#send(move.move, move);
      this.board.arrange(true);
      const [to] = places.filter((place) => place !== "stock");
      if (at && to && to !== at.place && at.place !== "stock") this.#refuse(at, to);
    });
  }

  /** A click on a card, or on the bare `place`. */
  tap(card, place) {
    this.#enqueue(async () => {
      const at = card ? this.board.locate(card) : { place, count: 1 };
      if (!at) return;
      const { moves, table } = this.state;
      if (at.place === "h") at.place = table.gold_active ? "gold" : null;
      if (!at.place || (!card && !["gold", "stock"].includes(at.place))) return;
      const move = moves.find(
        (move) =>
          move.obvious &&
          move.from === at.place &&
          (move.kind === "extract" ? move.depth === at.depth : move.count === at.count),
      );
      if (move) return this.#send(move.move, move);
      this.board.arrange(true);
      this.#refuse(at);
    });
  }

  /** "undo", "redo", "resign", or a move's notation. */
  act(action) {
    return this.#enqueue(async () => {
      const possible = { undo: this.state.can_undo, redo: this.state.can_redo }[action] ?? true;
      if (possible)
        await this.#send(
          action,
          this.state.moves.find((move) => move.move === action),
        );
    });
  }

  async hint() {
    const hint = await this.#ask("hint", "Thinking…");
    if (!hint) return;
    const { move, words, reason } = hint;
    toast(`${move ? `${words}: ${reason}` : reason}${hint.cost}`, { lasting: true });
    if (!move) return;
    const { board } = this;
    const cards =
      move.kind === "extract"
        ? [board.piles.get(move.from)[move.depth]]
        : board.top(move.from, move.count);
    const target = move.kind === "cash" ? board.cash : move.to && board.face(move.to);
    board.mark("hinted", [...cards.map((card) => card.element), target].filter(Boolean));
  }

  async outlook() {
    const outlook = await this.#ask("outlook", "Searching for a win…");
    if (outlook)
      toast(`${outlook.words}${outlook.cost || ". That counted as a hint"}`, { lasting: true });
  }

  /** Catches up with the clock, and with other tabs. */
  async refresh() {
    if (!this.active || this.busy) return;
    const state = await api(`/games/${this.state.id}`).catch(() => null);
    if (state && !this.busy) this.#receive(state);
  }

  async #ask(route, meanwhile) {
    while (this.busy) await this.#queue;
    if (!this.active || isOver(this.state)) return null;
    const { id, revision, ranked } = this.state;
    try {
      const answer = await waiting(meanwhile, api(`/games/${id}/${route}`, {}));
      if (this.busy || this.state?.id !== id || this.state.revision !== revision) return null;
      this.#receive(answer.state);
      return {
        ...answer,
        cost: ranked && !answer.state.ranked ? ". With a hint, this game is unranked" : "",
      };
    } catch (error) {
      if (error.state) this.refresh();
      else report(error);
      return null;
    }
  }

  #movesFrom(place, count) {
    return (this.state?.moves ?? []).filter(
      (move) => move.from === place && (count ?? move.count) === move.count,
    );
  }

  #enqueue(task) {
    const id = this.state?.id;
    this.#setPending(1);
    this.#queue = this.#queue
      .then(() => this.active && this.state.id === id && task())
      .catch(report)
      .finally(() => this.#setPending(-1));
    return this.#queue;
  }

  #setPending(change) {
    this.#pending += change;
    this.board.element.dataset.busy = this.busy;
  }

  async #send(action, move) {
    const before = this.state;
    toast();
    this.board.mark("hinted");
    const landed = pause(move ? this.board.shift(move) : 0);
    sound(SOUNDS[move?.kind] ?? "place");
    try {
      const state = await insist(`/games/${before.id}/actions`, {
        action,
        revision: before.revision,
      });
      // The player's card lands before automatic play takes anything away.
      if (cardsHome(state) > cardsHome(before) + Number(move?.kind === "home")) {
        await landed;
        sound("home");
      }
      if (this.state?.id !== before.id) return;
      this.#receive(state, true);
      speak(this.#narrate(action, move, before));
      if (state.table.gold_active)
        toast("Choose a lit card to extract it, or the home area to cash the gold", {
          lasting: true,
        });
      else if (before.ranked && !state.ranked) toast("With an undo, this game is unranked");
    } catch (error) {
      if (this.state?.id === before.id) this.#receive(error.state ?? this.state, true);
      throw error;
    }
  }

  async #refuse({ place, count }, to) {
    if (!to) for (const card of this.board.top(place, count)) shake(card.element);
    sound("refuse");
    const { id, revision } = this.state;
    const { reason } = await api(`/games/${id}/why-not`, { from: place, count, to }).catch(
      (error) => ({ reason: error.message }),
    );
    if (reason && this.state?.id === id && this.state.revision === revision) toast(reason);
  }

  #receive(state, redraw = false) {
    const before = this.state;
    if (!this.active || state.id !== before.id) return;
    const stale =
      state.revision === before.revision &&
      (isOver(before) || state.tally.hints < before.tally.hints);
    if (!redraw && (state.revision < before.revision || stale)) return;
    const changed = redraw || state.revision !== before.revision || state.status !== before.status;
    const settling = changed ? this.board.show(state.table) : 0;
    this.#adopt(state, changed);
    if (isOver(state) && !isOver(before)) this.#finish(state, settling);
  }

  #adopt(state, changed) {
    this.state = state;
    this.received = performance.now();
    this.board.element.dataset.revision = state.revision;
    if (changed) {
      this.#markCards();
      this.dispatchEvent(new Event("table"));
    }
    this.dispatchEvent(new Event("state"));
  }

  #markCards() {
    const { board, state } = this;
    const elements = (cards) => cards.map((card) => card.element);
    const columns = state.liftable.map((most, i) => [board.piles.get(COLUMNS[i]), most]);
    const loose = [..."abcd", "stock"].flatMap((place) => board.top(place));
    const shaded = !GAMES[state.game].has_stock || isOver(state) ? [] : columns;
    board.element.classList.toggle("gold-active", state.table.gold_active);
    board.mark("hinted");
    board.mark(
      "liftable",
      elements([...loose, ...columns.flatMap(([cards, most]) => cards.slice(cards.length - most))]),
    );
    board.mark(
      "locked",
      elements(shaded.flatMap(([cards, most]) => cards.slice(0, cards.length - most))),
    );
    board.mark(
      "lit",
      elements(
        state.moves
          .filter((m) => m.kind === "extract")
          .map((m) => board.piles.get(m.from)[m.depth]),
      ),
    );
  }

  async #finish(state, settling) {
    toast();
    await pause(settling);
    if (state.status === "won" && this.state?.id === state.id) {
      sound("win");
      await pause(celebrate(this.board.element));
    }
    if (this.active && this.state.id === state.id && isOver(this.state))
      this.dispatchEvent(new Event("ended"));
  }

  #narrate(action, move, before) {
    const { table, moves } = this.state;
    const exposed = (column) => (column.length ? cardName(column.at(-1)) : "empty");
    const told = [
      move?.to && move.kind !== "cash" ? `moved to ${placeName(move.to)}` : (move?.kind ?? action),
    ];
    table.columns.forEach((column, i) => {
      if (column.at(-1) !== before.table.columns[i].at(-1))
        told.push(`${placeName(COLUMNS[i])}: ${exposed(column)}`);
    });
    const gone = cardsHome(this.state) - cardsHome(before);
    if (gone > 0) told.push(`${counted(gone, "card")} left the table`);
    if (table.gold_active) told.push(`${counted(moves.length - 1, "card")} lit`);
    return told.map(sentence).join(" ");
  }
}
