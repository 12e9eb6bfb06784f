/** The element of the page with this id. */
export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * cm-chessboard moves the piece in hand with a style attribute, which our content security
 * policy forbids. The same styles are allowed through the object model, so send them there.
 */
export function rerouteStyleAttributes(): void {
  SVGSVGElement.prototype.setAttribute = function (name, value) {
    if (name === "style") this.style.cssText = value;
    else Element.prototype.setAttribute.call(this, name, value);
  };
}
