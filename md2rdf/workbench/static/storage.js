// Keeps the user's work in the browser: each tab has its own, and a new tab starts with the latest.

import { NO_WORK, current, state, update, watch } from "./state.js";
import { withoutCredentials } from "./words.js";

const KEY = "md2rdf-workbench-1";
const NAMES = Object.keys(NO_WORK);
const DELAY = 700;
let [isChanged, timer] = [false, null];

const stores = () => [sessionStorage, localStorage];

// Says whether there was any.
export function restoreWork() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
    const names = NAMES.filter((name) => typeof kept?.[name] === typeof NO_WORK[name]);
    update(Object.fromEntries(names.map((name) => [name, kept[name]])));
    return names.length > 0;
  } catch {
    return false; // the browser allows no storage, or what it holds is damaged
  }
}

function save() {
  if (!isChanged) return;
  isChanged = false;
  try {
    for (const store of stores()) store.removeItem(KEY); // older work must not come back in the place of this
    if (NAMES.some((name) => state[name] !== NO_WORK[name])) {
      const work = JSON.stringify({ ...current(NAMES), address: withoutCredentials(state.address) });
      for (const store of stores()) store.setItem(KEY, work);
    }
    update({ isKept: true });
  } catch {
    update({ isKept: false });
  }
}

export function keepWork() {
  watch(
    () => NAMES.map((name) => state[name]),
    () => {
      isChanged = true;
      clearTimeout(timer);
      timer = setTimeout(save, DELAY);
    },
  );
  isChanged = false; // merely opening a tab must not replace another's newer work
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (!state.isKept) event.preventDefault();
  });
}
