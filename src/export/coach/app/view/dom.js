// Making elements, and bringing those on the page into line with new ones.
//
// A screen is made afresh after every change. Putting it in the old one's place would lose the focus,
// the phone's keyboard and any tap under way, so only what differs is changed.

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onsubmit"]);

/**
 * Text is only ever put in as text. An attribute that is null or false is left out.
 * @param {string} tag
 * @param {Record<string, string | number | boolean | null | ((event: Event) => void)>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (value !== null && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  appendTo(made, children);
  return made;
}

/**
 * @param {HTMLElement} parent
 * @param {Child} child
 */
function appendTo(parent, child) {
  if (typeof child === "string" || child instanceof Node) {
    parent.append(child);
    return;
  }
  for (const part of child || []) appendTo(parent, part);
}

/**
 * Makes `shown` like `wanted`. One with another tag or another `data-key` is another thing, and is replaced.
 * @param {ChildNode} shown
 * @param {ChildNode} wanted
 */
export function patch(shown, wanted) {
  if (!(shown instanceof HTMLElement && wanted instanceof HTMLElement)) {
    if (!shown.isEqualNode(wanted)) shown.replaceWith(wanted);
    return;
  }
  if (shown.tagName !== wanted.tagName || shown.dataset.key !== wanted.dataset.key) {
    shown.replaceWith(wanted);
    return;
  }
  const value = isField(wanted) ? wanted.value : "";
  patchAttributes(shown, wanted);
  patchChildren(shown, wanted);
  if (isField(shown) && shown.value !== value) shown.value = value;
}

/** @param {unknown} node */
export function isField(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLSelectElement;
}

/**
 * @param {HTMLElement} shown
 * @param {HTMLElement} wanted
 */
function patchAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(shown, { [name]: wanted[name] });
}

/**
 * @param {HTMLElement} shown
 * @param {HTMLElement} wanted
 */
function patchChildren(shown, wanted) {
  const oldChildren = [...shown.childNodes];
  const newChildren = [...wanted.childNodes];
  for (const [place, child] of newChildren.entries()) {
    if (place < oldChildren.length) patch(oldChildren[place], child);
    else shown.append(child);
  }
  for (const child of oldChildren.slice(newChildren.length)) child.remove();
}
