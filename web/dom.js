// Finding elements, and changing them in place.
/* exported part, all, parseHtml, updateChildren */
"use strict";

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 */
function part(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement[]} */
function all(selector, root = document) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))];
}

/** @param {string} html */
function parseHtml(html) {
  const template = document.createElement("template");

  template.innerHTML = html;
  return template.content;
}

/**
 * A child is known by its data-key or id, or else by its place among those of its tag and class.
 * @param {Node} parent
 */
function childrenByKey(parent) {
  /** @type {Map<string, number>} */
  const counts = new Map();

  return new Map(
    [...parent.childNodes].map((child) => {
      const element = child instanceof Element ? child : null;
      const own = element?.getAttribute("data-key") ?? (element?.id || element?.getAttribute("class"));
      const name = `${child.nodeName} ${own ?? ""}`;
      const count = counts.get(name) ?? 0;

      counts.set(name, count + 1);
      return [`${name} ${count}`, child];
    }),
  );
}

/** @param {Node} shown @param {Node} wanted */
function updateNode(shown, wanted) {
  if (shown.isEqualNode(wanted)) {
    return;
  }
  if (!(shown instanceof Element && wanted instanceof Element)) {
    shown.nodeValue = wanted.nodeValue;
    return;
  }
  // Whether a part is unfolded is the reader's choice.
  const names = new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()]);
  names.delete("open");
  for (const name of names) {
    const value = wanted.getAttribute(name);

    if (value === null) {
      shown.removeAttribute(name);
    } else if (value !== shown.getAttribute(name)) {
      shown.setAttribute(name, value);
    }
  }
  updateChildren(shown, wanted);
}

/**
 * Gives `shown` the children of `wanted`. Those that it has already stay, and so keep their focus
 * and scrolling. It is also quicker: a browser lays out only the few tiles that moved.
 * @param {Element} shown
 * @param {Node} wanted
 */
function updateChildren(shown, wanted) {
  const old = childrenByKey(shown);
  const fresh = childrenByKey(wanted);

  for (const [key, child] of old) {
    if (!fresh.has(key)) {
      child.remove();
    }
  }
  let next = shown.firstChild;
  for (const [key, child] of fresh) {
    const kept = old.get(key);

    // Moving an element would take its focus away, so its neighbours move instead.
    while (kept?.contains(document.activeElement) && next !== null && next !== kept) {
      const skipped = next;

      next = next.nextSibling;
      skipped.remove();
    }
    if (kept === next) {
      next = kept.nextSibling;
    } else {
      shown.insertBefore(kept ?? child, next);
    }
    if (kept !== undefined) {
      updateNode(kept, child);
    }
  }
}
