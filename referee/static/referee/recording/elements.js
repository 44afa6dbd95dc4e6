// Small builders. All text goes in as text.

export function element(name, className = "", ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(onTap, ...children) {
  const made = element("button", "", ...children);
  made.type = "button";
  made.addEventListener("click", onTap);
  return made;
}

export const chip = (facts, seat) => element("span", `seat-chip colour-${facts.colours[seat]}`, seat);

export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Presses those of a group of buttons whose `data-NAME` has this value. */
export function press(root, name, value) {
  for (const key of root.querySelectorAll(`button[data-${name}]`)) {
    key.setAttribute("aria-pressed", key.dataset[name] === String(value));
  }
}

/** Puts short labels on squares of the board, and takes earlier ones off. */
export function mark(board, labels) {
  board.querySelector(".markers")?.remove();
  const shape = (name) => document.createElementNS(board.namespaceURI, name);
  const layer = shape("g");
  layer.classList.add("markers");
  for (const [square, label] of labels) {
    const { cx, cy } = board.querySelector(`circle[data-square="${square}"]`);
    const [marker, disc, text] = ["g", "circle", "text"].map(shape);
    marker.setAttribute("transform", `translate(${cx.baseVal.value} ${cy.baseVal.value})`);
    disc.setAttribute("r", 58);
    text.textContent = label;
    marker.append(disc, text);
    layer.append(marker);
  }
  board.append(layer);
}
