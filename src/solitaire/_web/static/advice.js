// Asking for a hint, and whether the game can still be won.

import { insist } from "./api.js";
import { warnOfHelp } from "./costs.js";
import { toast, waiting } from "./messages.js";
import { isOver } from "./play.js";

export function hint(play) {
  ask(play, "hint", "Thinking…", ({ move, words, reason }) => {
    toast(move ? `${words}: ${reason}` : reason, { lasting: true });
    play.board.markMove("hinted", move);
  });
}

export function outlook(play) {
  ask(play, "outlook", "Searching for a win…", ({ words }) =>
    toast(`${words}. That counted as a hint`, { lasting: true }),
  );
}

/** The server counts a question once for a position, so a lost answer is simply fetched again. */
function ask(play, route, meanwhile, show) {
  async function fetchAnswer() {
    const { id } = play.state;
    try {
      const answer = await waiting(meanwhile, insist(`/games/${id}/${route}`, {}, { tries: 2 }));
      play.receive(answer.state);
      if (play.active && play.state.id === id && !isOver(play.state)) show(answer);
    } catch (error) {
      if (error.state) play.receive(error.state);
      else if (error.status) throw error;
      else throw new Error("no answer came. Ask again: it counts only once", { cause: error });
    }
  }

  const whenOpen = (deed) => play.whenSettled(() => isOver(play.state) || deed());
  whenOpen(() => warnOfHelp(play.state, () => whenOpen(() => play.occupy(fetchAnswer))));
}
