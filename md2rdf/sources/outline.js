// Readies a page for its picture: hides consent and chat overlays, then outlines and labels each Microdata item.
() => {
  const overlayWords = /cookie|consent|gdpr|privacy|\bcmp|chat|messenger|overlay|backdrop/i;
  for (const element of document.querySelectorAll("body *")) {
    const floats = ["fixed", "sticky"].includes(getComputedStyle(element).position);
    if (!floats && !element.matches("dialog[open], [role=dialog], [aria-modal=true]")) continue;
    const names = ["id", "class", "aria-label", "title", "src"].map((name) => element.getAttribute(name) ?? "");
    if (overlayWords.test(names.join(" ")) || /cookie|consent/i.test(element.textContent.slice(0, 600))) {
      element.style.setProperty("display", "none", "important");
    }
  }
  for (const element of [document.documentElement, document.body]) {
    element?.style.setProperty("overflow", "visible", "important"); // overlays often lock scrolling
  }
  const taken = new Map(); // for each row of 16 pixels, the spans that have a label
  const colours = ["#c2255c", "#1864ab", "#2b8a3e", "#862e9c"];
  for (const item of document.querySelectorAll("[itemscope]")) {
    const box = item.getBoundingClientRect();
    if (!box.width || !box.height) continue;
    let depth = 0;
    for (let owner = item; (owner = owner.parentElement?.closest("[itemscope]")); ) depth++;
    const colour = colours[depth % colours.length];
    item.style.setProperty("outline", `2px solid ${colour}`, "important");
    const types = (item.getAttribute("itemtype") ?? "").trim().split(/\s+/).map((type) => type.split(/[/#]/).pop());
    const label = document.createElement("span");
    label.textContent = [item.getAttribute("itemprop"), types.join(", ") || "untyped"].filter(Boolean).join(": ");
    label.style.cssText = `all: initial; position: absolute; z-index: 2147483647; transform: translateX(-100%);
      top: ${box.top + scrollY}px; white-space: nowrap;
      background: ${colour}; color: white; font: bold 11px/16px sans-serif; padding: 0 4px`;
    document.documentElement.append(label);
    // An item and its first child often share a corner, so labels in one row line up leftwards.
    const row = Math.round((box.top + scrollY) / 16);
    const [spans, edge] = [taken.get(row) ?? [], box.right + scrollX];
    const inTheWay = spans.filter(([start, end]) => edge > start && edge - label.offsetWidth < end);
    const right = Math.min(edge, ...inTheWay.map(([start]) => start - 2));
    label.style.left = `${right}px`;
    taken.set(row, [...spans, [right - label.offsetWidth, edge]]);
  }
  return true;
}
