// Watching a finished game, or the solver's line.

import { byId, icon, pause } from "./dom.js";
import { notice, toast } from "./messages.js";

const BEAT = 420;
let stop = () => {};

export const stopWatching = () => stop();

/** Borrows the board until the player closes the replay, and then calls `done`. */
export function watch(play, frames, title, done) {
  const { board } = play;
  const seek = byId("player-seek");
  const last = frames.length - 1;
  let index = 0;
  let playing = false;
  // Whatever the player does takes a new turn, which ends the steps of the one before.
  let turn = 0;

  function jump(to, animate) {
    index = Math.max(0, Math.min(last, to));
    seek.value = index;
    const { words, table } = frames[index];
    toast(index ? `${index} of ${last}: ${words}` : title, { lasting: true });
    const settling = board.show(table, animate);
    const next = frames[index + 1]?.move;
    board.mark(
      "lit",
      next?.kind === "extract" ? [board.piles.get(next.from)[next.depth].element] : [],
    );
    return settling;
  }

  async function setPlaying(on) {
    const mine = ++turn;
    playing = on;
    byId("player-toggle").replaceChildren(icon(on ? "pause" : "play"), on ? "Pause" : "Play");
    if (!on) return;
    let settling = index === last ? jump(0, false) : 0;
    while (index < last) {
      await pause(BEAT + settling);
      if (turn !== mine) return;
      await pause(board.shift(frames[index + 1].move));
      if (turn !== mine) return;
      settling = jump(index + 1, true);
    }
    setPlaying(false);
  }

  function step(to, animate) {
    setPlaying(false);
    jump(to, animate);
  }

  function lend(on) {
    play.lent = on;
    byId("player").hidden = !on;
    byId("tools").hidden = on;
  }

  stop();
  stop = () => {
    turn++;
    stop = () => {};
    lend(false);
    toast();
  };
  lend(true);
  notice();
  seek.max = last;
  seek.oninput = () => step(seek.valueAsNumber, false);
  byId("player-back").onclick = () => step(index - 1, true);
  byId("player-forward").onclick = () => step(index + 1, true);
  byId("player-toggle").onclick = () => {
    jump(index, true);
    setPlaying(!playing);
  };
  byId("player-close").onclick = () => {
    stop();
    play.open(play.state);
    done();
  };
  board.open(play.state.game, frames[0].table, false);
  board.element.classList.remove("gold-active");
  jump(0, false);
  setPlaying(last > 0);
  byId("player-toggle").focus();
}
