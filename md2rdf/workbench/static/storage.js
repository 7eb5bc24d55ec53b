// Keeps the user's work in the browser. Each tab has its own, in sessionStorage. A new tab starts with the latest,
// which is in localStorage.

import { NO_WORK, current, state, update, watch } from "./state.js";
import { withoutCredentials } from "./words.js";

const KEY = "md2rdf-workbench-1";
const NAMES = Object.keys(NO_WORK);
const ABOUT_THE_TEXT = ["text", "origin", "replaced", "base", "from"];
const DELAY = 700;
let [saved, timer] = [NO_WORK, null];

function workIn(store) {
  try {
    return JSON.parse(window[store].getItem(KEY));
  } catch {
    return null; // the browser allows no storage, or what it holds is damaged
  }
}

// Says whether the browser has kept it.
function keep(store, work) {
  try {
    if (work) window[store].setItem(KEY, JSON.stringify({ ...work, address: withoutCredentials(work.address ?? "") }));
    else window[store].removeItem(KEY);
    return true;
  } catch {
    return false;
  }
}

// Says whether there was any.
export function restoreWork() {
  const kept = workIn("sessionStorage") ?? workIn("localStorage");
  const names = NAMES.filter((name) => typeof kept?.[name] === typeof NO_WORK[name]);
  update(Object.fromEntries(names.map((name) => [name, kept[name]])));
  saved = current(NAMES);
  if (names.length) keep("sessionStorage", saved); // from now on it is this tab's own
  return names.length > 0;
}

// Says whether it was kept. If not, an older state of the work must not come back in its place.
function keepForThisTab(work) {
  if (keep("sessionStorage", work)) return true;
  keep("sessionStorage", null);
  return false;
}

// Only what has changed here joins the latest work, so that a click in an older tab leaves a newer text alone.
function keepForNewTabs(changed) {
  const latest = workIn("localStorage") ?? saved;
  const hadLatestText = latest.text === saved.text;
  const names = changed.filter((name) => !ABOUT_THE_TEXT.includes(name));
  if (hadLatestText || changed.includes("text")) names.push(...ABOUT_THE_TEXT);
  if (keep("localStorage", { ...latest, ...current(names) })) return true;
  if (hadLatestText) keep("localStorage", null);
  return false;
}

function save() {
  const changed = NAMES.filter((name) => state[name] !== saved[name]);
  if (!changed.length) return;
  const work = current(NAMES);
  const isCleared = NAMES.every((name) => work[name] === NO_WORK[name]);
  if (isCleared) for (const store of ["sessionStorage", "localStorage"]) keep(store, null);
  const isKept = isCleared || [keepForThisTab(work), keepForNewTabs(changed)].every(Boolean);
  saved = work;
  update({ isKept });
}

export function keepWork() {
  watch(
    () => NAMES.map((name) => state[name]),
    () => {
      clearTimeout(timer);
      timer = setTimeout(save, DELAY);
    },
  );
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (!state.isKept) event.preventDefault();
  });
}
