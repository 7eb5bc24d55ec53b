// Builds elements. Strings only ever become text nodes, so nothing from a page can become markup.

const HANDLERS = ["onclick", "onkeydown"];

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) node[name] = value;
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function match(node, model) {
  if (node.nodeName !== model.nodeName) {
    node.replaceWith(model);
  } else if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
  } else {
    for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of model.attributes)
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    for (const name of HANDLERS) node[name] = model[name];
    if (node instanceof HTMLInputElement) node.checked = model.checked; // once clicked, a box ignores its attribute
    matchChildren(node, model);
  }
}

function matchChildren(parent, model) {
  const [nodes, models] = [[...parent.childNodes], [...model.childNodes]];
  models.forEach((each, index) => (index < nodes.length ? match(nodes[index], each) : parent.append(each)));
  for (const node of nodes.slice(models.length)) node.remove();
}

// Changes only what differs, so that the focus and scroll positions stay. A lost focus goes to the nearest region.
export function draw(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  matchChildren(parent, filled(document.createDocumentFragment(), {}, children));
  if (hadFocus && !parent.contains(document.activeElement)) parent.closest("[tabindex]")?.focus();
}
