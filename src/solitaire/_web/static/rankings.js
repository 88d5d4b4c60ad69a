// The dialog of rankings and notable deals.

import { api } from "./api.js";
import {
  choices,
  field,
  form,
  gameSelect,
  openDialog,
  row,
  submitButton,
  table,
} from "./dialog.js";
import { html, present } from "./dom.js";
import { dealPath, duration, figure } from "./words.js";

const MEASURES = {
  points: ["Points", (result) => figure(result.points)],
  time: [
    "Time",
    (result) => `${duration(result.seconds)}.${Math.floor((result.seconds % 1) * 10)}`,
  ],
  count: ["Count", (result) => figure(result.count)],
};

export const dealLink = (name, deal) =>
  html("a", { href: dealPath(name, deal), "aria-label": `Play deal ${deal}` }, deal);

export function showRankings(name, deal) {
  const game = gameSelect(name);
  const number = html("input", {
    inputmode: "numeric",
    placeholder: "All deals",
    value: deal,
    autocomplete: "off",
  });
  const measure = html("div");
  const lists = html("div", { class: "stack" });
  let by = null;
  let latest;

  async function load() {
    const query = new URLSearchParams(
      Object.entries({ deal: number.value.trim(), by }).filter(([, value]) => value),
    );
    const request = (latest = Promise.all([
      api(`/rankings/${game.value}?${query}`),
      api(`/deals/${game.value}`),
    ]));
    const [ranking, deals] = await request;
    if (request !== latest) return;
    if (!by) {
      const options = ranking.measures.map((value) => [
        value,
        value === "count" ? "Moves + hints + undos" : MEASURES[value][0],
      ]);
      measure.hidden = options.length === 1;
      measure.replaceChildren(choices("Rank by", options, ranking.by, reload));
    }
    lists.replaceChildren(
      ...present([
        places(ranking),
        notable("Most played deals", ranking, deals.most_played, "No game has been finished yet."),
        notable(
          "Hardest deals",
          ranking,
          deals.hardest,
          "No deal has been played twice and lost yet.",
        ),
      ]),
    );
  }

  function reload(measured) {
    by = measured;
    filter.requestSubmit();
  }

  const filter = form(
    load,
    html(
      "div",
      { class: "row" },
      field("Game", game),
      field("Deal number", number),
      submitButton("Show"),
    ),
    measure,
  );
  filter.role = "search";
  game.addEventListener("change", () => {
    number.value = "";
    reload(null);
  });
  openDialog("Rankings", [filter, lists], "wide");
  filter.requestSubmit();
}

function places({ game, deal, by, places }) {
  const [heading, value] = MEASURES[by];
  const rows = places.map((result) =>
    row(
      [result.place, html("bdi", {}, result.name), value(result), dealLink(game, result.deal)],
      result.you && "you",
    ),
  );
  const caption = deal ? `Best on deal ${deal}` : "Best players";
  return table(
    caption,
    ["Place", "Player", heading, "Deal"],
    rows,
    "No registered player has a ranked result here yet.",
  );
}

function notable(caption, { game, measures }, deals, empty) {
  const value = MEASURES[measures[0]][1];
  const rows = deals.map(({ deal, played, wins, best }) =>
    row([
      dealLink(game, deal),
      figure(played),
      `${Math.round((100 * wins) / played)}%`,
      best ? [`${value(best)} by `, html("bdi", {}, best.name)] : "–",
    ]),
  );
  return table(caption, ["Deal", "Played", "Won", "To beat"], rows, empty);
}
