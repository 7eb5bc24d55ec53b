// What is going on, what went wrong, and what was just done.

import { byId, draw, element } from "../dom.js";
import { undo } from "../history.js";
import { stopLoading } from "../loading.js";
import { NoAnswer } from "../server.js";
import { state, update, watch } from "../state.js";
import { button } from "./parts.js";

const LIFE_OF_GOOD_NEWS = 6000;
const NOT_KEPT = "The browser cannot keep this text, perhaps for its size. Download it before you leave.";

const message = (tone, text, ...actions) =>
  element(
    "div",
    { class: `toast ${tone}` },
    element("p", { role: tone === "error" ? "alert" : "status" }, text),
    actions,
  );

const dismiss = () => update({ notice: null });

function drawToast() {
  const { loading, notice } = state;
  if (loading)
    return draw(
      byId("toasts"),
      message(
        "info working",
        `${loading}…`,
        button("Stop", () => stopLoading()),
      ),
    );
  const close = button("×", dismiss, { class: "quiet", "aria-label": "Dismiss" });
  return draw(
    byId("toasts"),
    notice && message(notice.tone, notice.text, notice.offersUndo && button("Undo", undo), close),
  );
}

const silence = () =>
  ["findings", state.view].map((name) => state.results[name]?.error).find((each) => each instanceof NoAnswer);

function drawWarnings() {
  const again = button("Try again", () => update({ attempt: state.attempt + 1 }));
  draw(
    byId("warnings"),
    silence() && message("error", `${silence().message} What is shown may be out of date.`, again),
    !state.isKept && message("warning", NOT_KEPT),
  );
}

export function startMessages() {
  let timer;
  watch(
    () => [state.loading, state.notice],
    () => {
      drawToast();
      clearTimeout(timer);
      if (state.notice && state.notice.tone !== "error") timer = setTimeout(dismiss, LIFE_OF_GOOD_NEWS);
    },
  );
  watch(() => [silence(), state.isKept], drawWarnings);
}
