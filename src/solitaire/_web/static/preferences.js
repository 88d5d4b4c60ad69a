// The player's choices, kept in this browser.

const KEY = "solitaire-preferences-1";
export const BACKS = ["navy", "crimson", "plum", "night"];
export const preferences = {
  back: BACKS[0],
  sound: true,
  fourColours: false,
  difficulty: "winnable",
};

export function prefer(changes) {
  Object.assign(preferences, changes);
  document.querySelector("main").dataset.back = preferences.back;
  document.body.classList.toggle("four-colours", preferences.fourColours);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Without storage, the choices last until the page closes.
  }
}

export function loadPreferences() {
  try {
    prefer(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    prefer({});
  }
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const mayMove = () => !stillness.matches;
