// Writes the page's DOM as markup that parses back into the same tree, and gives [format, markup].
// A script can build what HTML cannot spell, such as a <div> in a <p>, or "</script>" in JSON-LD.
// Such a DOM is written as XHTML.
(() => {
  const XML_NAME = /^[A-Za-z_][\w.:-]*$/;
  const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

  // A form's <input name="attributes"> hides the form's own property of that name, so properties come from the class.
  const property = (type, name, node) => Reflect.get(type.prototype, name, node);

  const escaped = (text, special) =>
    text
      .replace(NOT_IN_XML, (character) => ("\v\f".includes(character) ? " " : "\ufffd"))
      .replace(special, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);

  // A page may demand Trusted Types. The result is null if it also forbids our policy.
  let policy;
  function parsed(html) {
    try {
      policy ??= trustedTypes.createPolicy("md2rdf", { createHTML: (text) => text });
      return new DOMParser().parseFromString(policy.createHTML(html), "text/html");
    } catch {
      return null;
    }
  }

  // Where scripts run, <noscript> holds its markup as text. We read it as elements, as on a page that is not rendered.
  function childrenOf(element, tag) {
    const holdsMarkup = tag === "noscript" && !element.firstElementChild;
    const holder = holdsMarkup && parsed(`<!DOCTYPE html><body>${element.textContent}`)?.body;
    return property(Node, "childNodes", holder || element);
  }

  function writeElement(element, outerNamespace, pieces) {
    const tag = property(Element, "localName", element).replace(/^[^A-Za-z]|[^\w.-]/g, "_");
    const namespace = property(Element, "namespaceURI", element) ?? "";
    const attributes = new Map();
    for (const { name, value } of property(Element, "attributes", element)) {
      // No syntax of structured data uses a name that XML forbids, such as Vue's @click.
      if (XML_NAME.test(name) && name !== "xmlns") attributes.set(name, value);
    }
    if (namespace !== outerNamespace) attributes.set("xmlns", namespace);
    pieces.push(`<${tag}`);
    for (const [name, value] of attributes) pieces.push(` ${name}="${escaped(value, /[&<"\t\n\r]/g)}"`);
    pieces.push(">");
    for (const child of childrenOf(element, tag)) {
      if (child instanceof Element) writeElement(child, namespace, pieces);
      else if (child instanceof Text) pieces.push(escaped(child.data, /[&<>\r]/g));
    }
    pieces.push(`</${tag}>`);
    return pieces;
  }

  const asXhtml = (page) => writeElement(property(Document, "documentElement", page), "", []).join("");

  const root = property(Document, "documentElement", document);
  if (!root) return ["html", ""];
  const [html, xhtml] = [`<!DOCTYPE html>\n${root.outerHTML}`, asXhtml(document)];
  const readBack = parsed(html);
  return readBack && asXhtml(readBack) === xhtml ? ["html", html] : ["xhtml", `<!DOCTYPE html>\n${xhtml}`];
})();
