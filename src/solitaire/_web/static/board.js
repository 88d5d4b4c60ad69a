// The cards on the screen. It shows whatever table the server sends, and knows no rule.
//
// Piles are named as the server names places, except that home is several: h0, h1 and so on.

import { cardElement, paint, suitSign } from "./cards.js";
import { html } from "./dom.js";
import { CELLS, COLUMNS, Layout } from "./layout.js";
import { FLIGHT, fly, turnUp, vanish } from "./motion.js";
import { GAMES } from "./variants.js";
import { cardName, counted, placeName, SUITS } from "./words.js";

const HIDDEN = "??";
const isHome = (pile) => pile?.[0] === "h";
export const isColumn = (place) => COLUMNS.includes(place);

function pilesOf(table) {
  return new Map([
    ...table.columns.map((codes, i) => [COLUMNS[i], codes]),
    ...table.cells.map((code, i) => [CELLS[i], code ? [code] : []]),
    ...table.foundations.map((codes, i) => [`h${i}`, codes]),
    ["stock", Array(table.stock).fill(HIDDEN)],
  ]);
}

function put(element, { x, y, width, height }) {
  element.style.translate = `${x}px ${y}px`;
  if (width) Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
}

export class Board {
  piles = new Map();
  /** For each place, its button, its outlines and its box. */
  places = new Map();
  #cards = new WeakMap();

  constructor(element) {
    this.element = element;
    new ResizeObserver(() => this.name && this.#measure() && this.arrange(false)).observe(element);
  }

  /** Clears the table and lays out a game, dealing its cards if it is `fresh`. */
  open(name, table, fresh) {
    const freeCell = !GAMES[name].has_stock;
    const columns = COLUMNS.slice(0, table.columns.length);
    const others = freeCell ? [...CELLS.slice(0, table.cells.length), "h"] : ["stock", "h"];
    const homes = freeCell ? Object.keys(SUITS) : Array(4).fill(null);
    Object.assign(this, {
      name,
      columnCount: columns.length,
      piles: new Map(),
      places: new Map(),
      size: null,
    });
    for (const place of [...columns, ...others]) {
      const button = html("button", {
        class: "pile",
        "data-place": place,
        tabindex: place === "1" ? 0 : -1,
      });
      const bare = !freeCell && columns.length > 7 && !isColumn(place);
      const outlines = (bare ? [] : place === "h" ? homes : [null]).map((suit) =>
        html("div", { class: "outline", "aria-hidden": "true" }, suit && suitSign(suit)),
      );
      this.places.set(place, { button, outlines });
    }
    this.cash = html(
      "div",
      { id: "cash", "data-place": "h", "aria-hidden": "true" },
      html("span", {}, "★ Cash it here"),
    );
    this.element.replaceChildren(
      ...[...this.places.values()].flatMap((p) => [p.button, ...p.outlines]),
      this.cash,
    );
    this.#measure();
    this.#match(table);
    if (fresh) {
      const deck = { x: this.layout.left, y: this.layout.row, z: 0 };
      for (const card of this.all()) card.at = deck;
    }
    this.arrange(fresh, (card, pile, depth) =>
      isColumn(pile) ? 9 * (depth * columns.length + COLUMNS.indexOf(pile)) : 0,
    );
  }

  /** Brings the screen to `table`. Returns the milliseconds until the last card lands. */
  show(table, animate = true) {
    const arrivals = this.#match(table);
    const dealt = arrivals.filter(({ from }) => from === "stock");
    // Home piles fill from the lowest card; a finished run leaves from its ace.
    const homeward = arrivals
      .filter(({ from, to }) => isHome(to) && !isHome(from))
      .sort((a, b) => (!GAMES[this.name].has_stock ? a.depth - b.depth : b.depth - a.depth));
    const delays = new Map(dealt.map(({ card }, i) => [card, 45 * i]));
    const step = !GAMES[this.name].has_stock ? Math.min(90, 1800 / homeward.length) : 30;
    homeward.forEach(({ card }, i) => delays.set(card, 45 * dealt.length + step * i));
    return this.arrange(animate, (card) => delays.get(card) ?? 0);
  }

  /** Shows the player's own part of a move at once, before the server says what follows from it. */
  shift({ kind, from, to, count }) {
    if (!["column", "cell", "home"].includes(kind)) return 0;
    const cards = this.piles.get(from).splice(-count);
    const pile = kind === "home" ? `h${Object.keys(SUITS).indexOf(cards[0].code[1])}` : to;
    this.piles.get(pile).push(...cards);
    for (const card of cards) card.arrived = true;
    return Math.min(FLIGHT, this.arrange(true));
  }

  /** Sends every card that is not in the player's hand to its place. */
  arrange(animate, delayOf = () => 0) {
    const spots = this.#spots();
    let last = 0;
    for (const [pile, cards] of this.piles) {
      cards.forEach((card, depth) => {
        const delay = delayOf(card, pile, depth);
        const [spot, next] = spots.get(pile).slice(depth, depth + 2);
        const layer = isHome(pile) && !this.layout.freeCell ? 13 * Number(pile[1]) : 0;
        card.element.classList.toggle(
          "flat",
          depth > 0 && spot.x === next?.x && spot.y === next?.y,
        );
        card.element.classList.toggle("in-column", isColumn(pile));
        const covered = isColumn(pile) && Boolean(next);
        const squeeze = covered ? (next.y - spot.y) / this.layout.legible : 1;
        card.element.classList.toggle("covered", covered);
        card.element.style.setProperty("--squeeze", Math.max(0.4, Math.min(1, squeeze)).toFixed(2));
        card.element.dataset.pile = pile;
        card.element.dataset.depth = depth;
        if (!card.held)
          last = Math.max(last, fly(card, { ...spot, z: 1 + layer + depth }, delay, animate));
        if (card.turned && animate) turnUp(card.element, delay);
        card.turned = card.arrived = false;
      });
    }
    return last;
  }

  all() {
    return [...this.piles.values()].flat();
  }

  cardAt(element) {
    return this.#cards.get(element.closest(".card"));
  }

  /** A card's place and depth, and how many cards a hand would lift with it. */
  locate(card) {
    for (const [pile, cards] of this.piles) {
      const depth = cards.indexOf(card);
      if (depth >= 0)
        return {
          place: isHome(pile) ? "h" : pile,
          depth,
          count: isColumn(pile) ? cards.length - depth : 1,
        };
    }
    return null;
  }

  top(place, count = 1) {
    return this.piles.get(place)?.slice(-count) ?? [];
  }

  /** The element that stands for a place: its exposed card, or else its outline. */
  face(place) {
    const { button, outlines } = this.places.get(place);
    return place === "h" ? button : (this.top(place)[0]?.element ?? outlines[0] ?? button);
  }

  /** The places that a card at `point` overlaps, the most overlapped first. */
  placesUnder(point) {
    const { width, height } = this.layout;
    const shared = (start, size, other, otherSize) =>
      Math.max(0, Math.min(start + size, other + otherSize) - Math.max(start, other));
    return [...this.places]
      .map(([place, { box }]) => [
        place,
        shared(point.x, width, box.x, box.width) * shared(point.y, height, box.y, box.height),
      ])
      .filter(([, area]) => area > 0.05 * width * height)
      .sort((a, b) => b[1] - a[1])
      .map(([place]) => place);
  }

  /** Gives the class `name` to these elements and to no others. */
  mark(name, elements = []) {
    for (const element of this.element.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const element of elements) element.classList.add(name);
  }

  /** Whether the table has a new size. */
  #measure() {
    const { clientWidth, clientHeight } = this.element;
    if (this.size && (!clientWidth || this.size === `${clientWidth}x${clientHeight}`)) return false;
    this.size = `${clientWidth}x${clientHeight}`;
    const wasSmall = this.layout?.small;
    this.layout = new Layout(this.name, this.columnCount, clientWidth, clientHeight);
    const around = this.element.parentElement;
    around.style.setProperty("--card-width", `${this.layout.width}px`);
    around.style.setProperty("--card-height", `${this.layout.height}px`);
    around.style.setProperty("--aside-scale", this.layout.asideScale);
    around.classList.toggle("stock-below", this.layout.stockBelow);
    if (wasSmall !== this.layout.small)
      for (const card of this.all()) paint(card.element, card.code, this.layout.small);
    return true;
  }

  /** Positions the places, and returns where each pile's cards belong. */
  #spots() {
    const { layout, piles } = this;
    const homes = [...piles.keys()].filter(isHome);
    const stock = piles.get("stock");
    const boxes = { h: layout.homeBox(homes.length), stock: layout.stockBox(stock.length) };
    const obstacles = [stock.length && boxes.stock, homes.length && boxes.h].filter(Boolean);
    const spots = new Map(
      homes.map((pile, i) => [pile, piles.get(pile).map(() => layout.aside(layout.home(i)))]),
    );
    for (const [place, parts] of this.places) {
      const cards = piles.get(place);
      if (isColumn(place)) {
        const box = (parts.box = layout.columnBox(COLUMNS.indexOf(place), obstacles));
        const faceDown = cards.filter((card) => card.code === HIDDEN).length;
        spots.set(
          place,
          layout.fan(box, faceDown, cards.length).map((y) => ({ x: box.x, y })),
        );
      } else if (CELLS.includes(place)) {
        parts.box = layout.box(layout.cell(CELLS.indexOf(place)));
        spots.set(place, [layout.cell(CELLS.indexOf(place))]);
      } else {
        parts.box = boxes[place];
      }
      put(parts.button, parts.box);
      parts.outlines.forEach((outline, i) =>
        put(outline, place === "h" ? layout.home(i) : { x: parts.box.x, y: parts.box.y }),
      );
      parts.button.setAttribute("aria-label", this.#describe(place, homes));
      // An empty corner of Spider's table belongs to the columns above it.
      parts.button.style.pointerEvents =
        layout.stockBelow && !isColumn(place) && !obstacles.includes(parts.box) ? "none" : "";
    }
    put(this.cash, boxes.h);
    return spots.set(
      "stock",
      stock.map((_, i) => layout.aside(layout.stock(i, stock.length))),
    );
  }

  #describe(place, homes) {
    if (place === "stock")
      return `Stock: ${counted(Math.ceil(this.piles.get(place).length / this.columnCount), "deal")} left`;
    if (place === "h" && !this.layout.freeCell) return counted(homes.length, "finished run");
    const cards = place === "h" ? homes.flatMap((pile) => this.top(pile)) : this.piles.get(place);
    const seen = cards.filter((card) => card.code !== HIDDEN).map((card) => cardName(card.code));
    const unseen = cards.length - seen.length;
    return `${placeName(place)}: ${[...(unseen ? [`${unseen} face down`] : []), ...seen].join(", ") || "empty"}`;
  }

  /**
   * Decides which card on the screen becomes which card of `table`, and returns those that change
   * piles. Cards carry no identity, as that could give away a hidden one.
   */
  #match(table) {
    const wanted = pilesOf(table);
    const next = new Map([...wanted.keys()].map((pile) => [pile, []]));
    let loose = [];
    for (const [pile, cards] of this.piles) {
      const codes = wanted.get(pile) ?? [];
      const stays = (card, code) =>
        code && (card.code === code || card.code === HIDDEN || code === HIDDEN);
      const changed = cards.findIndex((card, depth) => !stays(card, codes[depth]));
      const kept = changed < 0 ? cards.length : changed;
      next.get(pile)?.push(...cards.slice(0, kept));
      loose.push(...cards.slice(kept).map((card) => ({ card, from: pile })));
    }
    let gaps = [...wanted].flatMap(([to, codes]) =>
      codes.map((code, depth) => ({ to, depth, code })).slice(next.get(to).length),
    );
    const arrivals = [];
    const likenesses = [
      (spare, gap) => spare.card.code === gap.code && spare.from === gap.to,
      (spare, gap) => spare.card.code === gap.code,
      (spare, gap) => spare.card.code === HIDDEN || gap.code === HIDDEN,
    ];
    for (const alike of likenesses) {
      gaps = gaps.filter((gap) => {
        const spare = loose.findLast((candidate) => alike(candidate, gap));
        if (!spare) return true;
        loose = loose.filter((other) => other !== spare);
        next.get(gap.to)[gap.depth] = spare.card;
        spare.card.arrived = spare.from !== gap.to;
        if (spare.card.arrived) arrivals.push({ ...spare, ...gap });
        return false;
      });
    }
    for (const { to, depth, code } of gaps) next.get(to)[depth] = this.#create(code);
    for (const { card } of loose) {
      delete card.element.dataset.pile;
      vanish(card.element);
    }
    for (const [pile, cards] of next)
      cards.forEach((card, depth) => this.#reveal(card, wanted.get(pile)[depth]));
    this.piles = next;
    return arrivals;
  }

  #create(code) {
    const card = { code, element: cardElement(code, this.layout.small) };
    this.#cards.set(card.element, card);
    this.element.append(card.element);
    return card;
  }

  #reveal(card, code) {
    if (card.code === code) return;
    card.turned = card.code === HIDDEN;
    card.code = code;
    paint(card.element, code, this.layout.small);
  }
}
