// A game's options: as controls in a dialog, and in the address of a deal.

import { field, quiet } from "./dialog.js";
import { html } from "./dom.js";
import { GAMES } from "./variants.js";
import { figure, sentence } from "./words.js";

const LONGEST_LIST = 12;

/** One option's labelled control, and a way to read it. */
function control({ title, help, default: standard, limits, choices }, value) {
  if (typeof standard === "boolean") {
    const box = html("input", { type: "checkbox", checked: value });
    return [html("label", { class: "check" }, box, title), () => box.checked];
  }
  const [least, most] = limits ?? [];
  if (limits && most - least >= LONGEST_LIST) {
    const input = html("input", { type: "number", required: true, min: least, max: most, value });
    const read = () => {
      if (input.validity.valid) return input.valueAsNumber;
      throw new Error(`${title} must be a whole number from ${figure(least)} to ${figure(most)}`);
    };
    return [field(title, input), read];
  }
  const values = choices ?? Array.from({ length: most - least + 1 }, (_, i) => least + i);
  const options = values.map((each) =>
    html(
      "option",
      { selected: each === value },
      `${each}${each === standard ? " (standard)" : ""}`,
    ),
  );
  const select = html("select", {}, options);
  return [
    [field(title, select), choices && quiet(sentence(help))],
    () => values[select.selectedIndex],
  ];
}

/** Controls for a game's options, set to `changes`. `read` gives those not at their defaults. */
export function houseRules(name, changes = {}) {
  const { options } = GAMES[name];
  const controls = options.map((option) => control(option, changes[option.name] ?? option.default));
  const element = html(
    "details",
    { open: Object.keys(changes).length > 0, hidden: !options.length },
    html("summary", {}, "House rules"),
    html(
      "div",
      { class: "stack" },
      controls.map(([labelled]) => labelled),
      quiet("A game with house rules is unranked. The deal of the day has none."),
    ),
  );
  const read = () =>
    Object.fromEntries(
      options.flatMap((option, i) => {
        const value = controls[i][1]();
        return value === option.default ? [] : [[option.name, value]];
      }),
    );
  return { element, read };
}

/** The options in the query of a deal's address. The server refuses a bad value, and says why. */
export function houseRulesIn(name, query) {
  const given = new URLSearchParams(query);
  const typed = (text) => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);
  return Object.fromEntries(
    (GAMES[name]?.options ?? [])
      .filter((option) => given.has(option.name))
      .map((option) => [option.name, typed(given.get(option.name))]),
  );
}
