// The dialog of the player's account and record.

import { api } from "./api.js";
import { field, form, openDialog, quiet, row, submitButton, table } from "./dialog.js";
import { button, byId, html } from "./dom.js";
import { GAMES, titleOf } from "./variants.js";
import { counted, duration, figure, STATUSES } from "./words.js";

export const player = { name: null };

export async function loadPlayer(get = api) {
  const record = await get("/me");
  player.name = record.name;
  byId("who").textContent = record.name ?? "Account";
  return record;
}

/** `site` can `open` a game, `watch` it or play it `again`; it hears `changed` and `loggedOut`. */
export async function showAccount(site) {
  const record = await loadPlayer();
  const points = html(
    "p",
    { class: "panel" },
    `★ ${counted(record.achievement_points, "achievement point")}. Each win in Gold FreeCell earns one.`,
  );
  openDialog(
    record.name ?? "Playing as a guest",
    [
      !record.name && signIn(site),
      points,
      statistics(record),
      recent(record, site),
      record.name && signOut(site),
    ],
    "wide",
  );
}

function signIn(site) {
  const name = html("input", {
    name: "username",
    required: true,
    autocomplete: "username",
    autocapitalize: "off",
  });
  const password = html("input", {
    name: "password",
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  return form(
    async (route) => {
      await api(`/${route}`, { name: name.value, password: password.value });
      site.changed();
      await showAccount(site);
    },
    quiet(
      "Register to join the rankings. You keep the games that you have played. A password has at least 8 characters, and cannot be reset.",
    ),
    html("div", { class: "row" }, field("Name", name), field("Password", password)),
    html(
      "div",
      { class: "pair" },
      submitButton("Log in", "", "login"),
      submitButton("Register", "primary", "register"),
    ),
  );
}

function signOut(site) {
  return form(async () => {
    await api("/logout", {});
    site.loggedOut();
  }, submitButton("Log out"));
}

function statistics(record) {
  const rows = Object.entries(record.statistics).map(([game, own]) => {
    const fastest = own.wins ? `${duration(own.best_seconds)}, count ${own.best_count}` : "–";
    return row([
      titleOf(game),
      figure(own.played),
      `${own.wins} (${Math.round((100 * own.wins) / own.played)}%)`,
      `${own.streak} (best ${own.best_streak})`,
      own.best_points === null ? fastest : counted(own.best_points, "point"),
    ]);
  });
  return table(
    "Statistics",
    ["Game", "Played", "Won", "Streak", "Best"],
    rows,
    "Finish a game, and it will count here.",
  );
}

function recent(record, site) {
  const rows = record.recent.map(({ id, game, deal, status, points, seconds }) => {
    const open = status === "playing" || status === "stuck";
    const detail =
      GAMES[game].points === "gold"
        ? points !== null && figure(points)
        : status === "won" && seconds !== null && duration(seconds);
    const actions = open
      ? button("Continue", () => site.open(id), "small")
      : [
          button("Watch", () => site.watch(id), "small"),
          button("Play again", () => site.again(id), "small"),
        ];
    return row([
      titleOf(game),
      deal ?? "Pasted",
      [STATUSES[status], detail].filter(Boolean).join(", "),
      actions,
    ]);
  });
  return table(
    "Last deals",
    ["Game", "Deal", "Result", "Replay"],
    rows,
    "You have not played yet.",
  );
}
