// Where everything lies on a table of a given size.

import { GAMES } from "./variants.js";

export const COLUMNS = [..."1234567890"];
export const CELLS = [..."abcd"];
const ASPECT = 1.4;
const WIDEST_CARD = 150;
const SMALL_CARD = 64;

export class Layout {
  constructor(name, columns, width, height) {
    this.freeCell = !GAMES[name].has_stock;
    this.stockBelow = !this.freeCell && columns > 7;
    this.columns = columns;
    this.tableHeight = height;

    const narrow = width < 600;
    const gapShare = narrow ? 0.06 : 0.14;
    const edge = narrow ? 3 : 16;
    const byWidth = (width - 2 * edge) / (columns + gapShare * (columns - 1));
    const byHeight = height / ASPECT / (this.stockBelow ? 4.8 : 4.6);
    this.width = Math.max(8, Math.floor(Math.min(byWidth, byHeight, WIDEST_CARD)));
    this.height = this.width * ASPECT;
    this.small = this.width < SMALL_CARD;
    this.pitch = Math.min((width - 2 * edge - this.width) / (columns - 1), this.width * 1.26);
    this.left = (width - this.width - this.pitch * (columns - 1)) / 2;
    this.margin = narrow || height < 420 ? 8 : 16;

    this.legible = this.width * (this.small ? 0.52 : 0.32);
    // Spider's stock and finished runs lie smaller, to leave the columns their room.
    this.asideScale = this.stockBelow && !this.small ? 0.6 : 1;
    this.row = this.stockBelow ? height - 10 - this.height * this.asideScale : this.margin;
    this.top = this.stockBelow
      ? this.margin
      : this.row + this.height + Math.max(10, this.width * 0.2);
    // Cells huddle to the left and home to the right, which parts the two groups.
    this.huddle = this.width + (this.pitch - this.width) * 0.4;
    this.spread = this.width * (this.small ? 0.26 : 0.18) * this.asideScale;
    this.runPitch = this.stockBelow ? this.width * (this.small ? 0.55 : 0.24) : this.pitch;
  }

  columnX(index) {
    return this.left + this.pitch * index;
  }

  cell(index) {
    return { x: this.left + this.huddle * index, y: this.row };
  }

  /** FreeCell's home piles are in fixed places; finished runs gather from the right. */
  home(index) {
    const right = this.columnX(this.columns - 1) + this.width * (1 - this.asideScale);
    if (this.freeCell) return { x: right - this.huddle * (3 - index), y: this.row };
    return { x: right - this.runPitch * index, y: this.row };
  }

  /** The stock lies in one packet for each deal. */
  stock(index, size) {
    const short = (this.columns - (size % this.columns)) % this.columns;
    return { x: this.left + this.spread * Math.floor((index + short) / this.columns), y: this.row };
  }

  box(first, last = first) {
    const width = last.x - first.x + this.width * this.asideScale;
    return { x: first.x, y: first.y, width, height: this.height * this.asideScale };
  }

  /** Where to put a card that shrinks about its middle, so that its corner is at `corner`. */
  aside(corner) {
    const inset = (1 - this.asideScale) / 2;
    return { x: corner.x - inset * this.width, y: corner.y - inset * this.height };
  }

  homeBox(piles) {
    if (this.freeCell) return this.box(this.home(0), this.home(3));
    return this.box(this.home(this.stockBelow ? Math.max(0, piles - 1) : 3), this.home(0));
  }

  stockBox(size) {
    return this.box(this.stock(0, 0), this.stock(Math.max(0, size - 1), size));
  }

  /** All the room that a column may fill: down to the edge, or to whatever lies below it. */
  columnBox(index, obstacles) {
    const x = this.columnX(index);
    const blocked =
      this.stockBelow && obstacles.some((box) => box.x < x + this.width && x < box.x + box.width);
    const bottom = blocked ? this.row - 6 : this.tableHeight - 6;
    return { x, y: this.top, width: this.width, height: Math.max(this.height, bottom - this.top) };
  }

  /** The top of each card in a column. When room is short, face-down cards give it up first. */
  fan(box, faceDown, size) {
    const room = box.height - this.height;
    const downs = Math.min(faceDown, size - 1);
    const ups = Math.max(0, size - 1 - downs);
    const thinnest = Math.max(3, this.width * 0.05);
    const roomy = this.width * (this.small ? 0.8 : 0.34);
    const spare = (room - ups * this.legible) / (downs || 1);
    const down = Math.max(thinnest, Math.min(this.width * (this.small ? 0.2 : 0.12), spare));
    const up = Math.max(0, Math.min(roomy, (room - downs * down) / (ups || 1)));
    return Array.from(
      { length: size },
      (_, i) => box.y + Math.min(i, downs) * down + Math.max(0, i - downs) * up,
    );
  }
}
