// Runs before the page's scripts, and cancels each attempt to leave the page. Refusing the next page's request would
// be too late: Chromium stops parsing a page as soon as it starts to leave it.
(() => {
  if (window !== top || !window.navigation) return;
  const listen = navigation.addEventListener.bind(navigation);
  const intercept = NavigateEvent.prototype.intercept;
  const routed = new WeakSet();

  function stay(event) {
    if (!event.destination.sameDocument && !routed.has(event)) event.preventDefault();
  }
  listen("navigate", stay);

  // Submitting a form stops the parser even before that event.
  const leaves = (form) => ["", "_self", "_top", "_parent"].includes(form.getAttribute("target") ?? "");
  const submit = HTMLFormElement.prototype.submit;
  HTMLFormElement.prototype.submit = function () {
    if (!leaves(this)) submit.call(this);
  };
  addEventListener("submit", (event) => leaves(event.target) && event.preventDefault());

  // Going back cannot be cancelled, so it may reach only the entries that this page added.
  const go = history.go.bind(history);
  history.go = (steps = 0) => {
    if (navigation.entries()[navigation.currentEntry.index + Number(steps)]) go(steps);
  };
  history.back = () => history.go(-1);

  // An app's router may turn a navigation into a change of this page, so its listeners go before ours.
  NavigateEvent.prototype.intercept = function (options) {
    intercept.call(this, options);
    routed.add(this);
  };
  navigation.addEventListener = (...listener) => {
    listen(...listener);
    navigation.removeEventListener("navigate", stay);
    listen("navigate", stay);
  };
})();
