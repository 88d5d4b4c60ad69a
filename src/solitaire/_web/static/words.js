// Names and figures as a player reads them.

export const GAMES = {
  freecell: {
    title: "Gold FreeCell",
    about:
      "Ten minutes, and every move counts. Four gold cards dig out any buried card, or cash in for points.",
    fan: ["AS", "KH", "QC", "JD", "GG"],
  },
  "classic-freecell": {
    title: "Classic FreeCell",
    about: "Every card face up, with the deal numbers of Windows.",
    fan: ["9C", "8H", "7S", "KD"],
  },
  pouchikha: {
    title: "Pouchikha",
    about: "Spider with one deck, also known as Spiderette.",
    fan: ["??", "??", "KC", "QD"],
  },
  spider1: {
    title: "Spider",
    level: "beginner",
    about: "One suit. Build eight runs from king to ace.",
    fan: ["??", "KS", "QS", "JS"],
  },
  spider2: {
    title: "Spider",
    level: "advanced",
    about: "Two suits. Only cards of one suit move together.",
    fan: ["??", "KS", "QS", "QH"],
  },
  spider4: {
    title: "Spider",
    level: "expert",
    about: "Four suits. The long, hard game.",
    fan: ["4D", "3C", "2H", "AS"],
  },
  "childrens-pouchikha": {
    title: "Children’s Pouchikha",
    about: "A gentler Pouchikha: mixed suits move together.",
    fan: ["??", "5H", "4C", "3D"],
  },
};

const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
export const SUITS = { H: "hearts", C: "clubs", D: "diamonds", S: "spades" };
export const STATUSES = {
  playing: "In progress",
  stuck: "Stuck",
  won: "Won",
  resigned: "Left",
  "timed-out": "Out of time",
};

export const titleOf = (name) => [GAMES[name].title, GAMES[name].level].filter(Boolean).join(", ");
export const isFreeCell = (name) => name.endsWith("freecell");
export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text) =>
  text[0].toUpperCase() + text.slice(1) + (/[.?!…]$/.test(text) ? "" : ".");
export const dealPath = (name, deal) => `/deal/${name}/${deal}`;

export function cardName(code) {
  if (code === "??") return "a face-down card";
  return code === "GG" ? "gold card" : `${RANKS[code[0]] ?? code[0]} of ${SUITS[code[1]]}`;
}

export function placeName(place) {
  if (place === "h") return "home";
  if (place === "stock") return "the stock";
  return /\d/.test(place) ? `column ${Number(place) || 10}` : `cell ${place}`;
}

export function duration(seconds) {
  const whole = Math.floor(seconds);
  const two = (number) => String(number).padStart(2, "0");
  const minutes = Math.floor(whole / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  return `${start}:${two(whole % 60)}`;
}
