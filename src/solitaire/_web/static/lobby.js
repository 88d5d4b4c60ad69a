// The choice of games.

import { cardElement } from "./cards.js";
import { button, byId, html } from "./dom.js";
import { GAMES, titleOf } from "./words.js";

/** `inProgress` is the player's open games, the latest first. */
export function drawLobby(inProgress, { deal, open }) {
  const small = matchMedia("(max-width: 560px)").matches;
  const tiles = Object.entries(GAMES).map(([name, { title, level, about, fan }]) => {
    const current = inProgress.find(({ game }) => game === name);
    const begin = () => (current ? open(current.id) : deal(name));
    const cards = fan.map((code, i) => {
      const card = cardElement(code, small);
      card.style.setProperty("--turn", i - (fan.length - 1) / 2);
      return card;
    });
    const label = current ? "Continue" : "Play";
    const first = button(label, begin, "primary");
    first.setAttribute("aria-label", `${label} ${titleOf(name)}`);
    const daily = html(
      "a",
      {
        class: "button",
        href: `/daily/${name}`,
        "aria-label": `Deal of the day: ${titleOf(name)}`,
      },
      "Deal of the day",
    );
    return html(
      "li",
      { class: "tile" },
      html("div", { class: "fan", onclick: begin }, cards),
      html(
        "div",
        { class: "about" },
        html("h2", {}, title, level && [" ", html("span", { class: "level" }, level)]),
        html("p", {}, about),
        html("div", { class: "actions" }, first, daily),
      ),
    );
  });
  byId("tiles").replaceChildren(...tiles);
}
