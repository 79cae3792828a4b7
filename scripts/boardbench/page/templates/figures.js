// Figures tell their values, switch their series on and off, and download.

const REACH_PIXELS = 36;
const OVERLAP_PIXELS = 8;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const tip = document.getElementById("tip");
let clicked;

function hideTip() {
  document.querySelector("circle.pointed")?.classList.remove("pointed");
  tip.hidden = true;
}

function showTip(point) {
  hideTip();
  if (!point) return;
  point.classList.add("pointed");
  tip.textContent = point.ariaLabel;
  tip.hidden = false;
  const { left, top, bottom, width } = point.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  const above = top - tip.offsetHeight - 6;
  tip.style.left = `${scrollX + Math.max(4, Math.min(room, left + (width - tip.offsetWidth) / 2))}px`;
  tip.style.top = `${scrollY + (above > 0 ? above : bottom + 6)}px`;
}

// To a point, or to any part of the bar that it ends.
function distanceTo(point, { clientX, clientY }) {
  const { x, y, width, height } = point.getBoundingClientRect();
  const end = x + width / 2;
  const length = point.dataset.from ? point.cx.baseVal.value - point.dataset.from : 0;
  const start = end - length * point.getScreenCTM().a;
  const beside = Math.max(0, Math.min(start, end) - clientX, clientX - Math.max(start, end));
  return Math.hypot(beside, y + height / 2 - clientY);
}

// Each further click moves on among points that overlap.
function nearest(points, event) {
  const distances = points.map((point) => distanceTo(point, event));
  const least = Math.min(REACH_PIXELS, ...distances);
  if (event.type !== "click") return points[distances.indexOf(least)];
  const close = points.filter((_, nth) => distances[nth] <= Math.min(REACH_PIXELS, least + OVERLAP_PIXELS));
  const next = close.includes(clicked) ? close[(close.indexOf(clicked) + 1) % close.length] : undefined;
  return (clicked = next ?? points[distances.indexOf(least)]);
}

function pointsInView(svg) {
  return [...svg.querySelectorAll(".controls circle:not(.off)")];
}

// A figure's points are one stop for the Tab key, and the arrow keys move among them.
function makeTabStop(svg, stop) {
  for (const point of svg.querySelectorAll(".controls circle")) {
    point.tabIndex = point === stop ? 0 : -1;
  }
}

function makePointable(svg) {
  for (const point of svg.querySelectorAll(".controls circle")) {
    point.role = "img";
    point.ariaLabel = point.textContent;
    point.replaceChildren(); // Its title would be a second tooltip.
    point.addEventListener("focus", () => showTip(point));
    point.addEventListener("blur", hideTip);
    point.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const points = pointsInView(svg);
      const next = points.at((points.indexOf(point) + ARROWS[event.key]) % points.length);
      makeTabStop(svg, next);
      next.focus();
    });
  }
  makeTabStop(svg, pointsInView(svg)[0]);
  for (const type of ["pointermove", "click"]) {
    svg.addEventListener(type, (event) => showTip(nearest(pointsInView(svg), event)));
  }
  svg.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hideTip());
}

// A legend is too small for a finger, so each of its entries also has a button below the figure.
function makeSwitchable(svg) {
  const buttons = Object.assign(document.createElement("div"), { className: "switches" });
  svg.after(buttons);
  for (const key of svg.querySelectorAll("[data-key]")) {
    const button = buttons.appendChild(document.createElement("button"));
    Object.assign(button, { textContent: key.ariaLabel, ariaPressed: "true" });
    Object.assign(key, { role: "switch", ariaChecked: "true", tabIndex: 0 });
    const flip = () => {
      const off = key.ariaChecked === "true";
      key.ariaChecked = button.ariaPressed = String(!off);
      for (const part of svg.querySelectorAll(`[data-series="${key.dataset.key}"]`)) {
        part.classList.toggle("off", off);
      }
      makeTabStop(svg, pointsInView(svg)[0]);
    };
    for (const control of [key, button]) control.addEventListener("click", flip);
    key.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      flip();
    });
  }
}

function switchedOff(svg) {
  return [...svg.querySelectorAll('[data-key][aria-checked="false"]')];
}

// The series in view, in their light colours, at the size that the figure has on paper.
function standalone(svg) {
  const copy = svg.cloneNode(true);
  const hidden = switchedOff(svg).map((key) => `[data-legend="${key.dataset.key}"]`);
  for (const part of copy.querySelectorAll([".controls", ".off", ...hidden].join())) part.remove();
  copy.removeAttribute("style");
  copy.setAttribute("width", `${svg.viewBox.baseVal.width.toFixed(2)}pt`);
  copy.setAttribute("height", `${svg.viewBox.baseVal.height.toFixed(2)}pt`);
  return new XMLSerializer().serializeToString(copy);
}

function rowsInView(figure) {
  const hidden = switchedOff(figure).map((key) => key.ariaLabel);
  return storedIn(figure).filter(([series], nth) => nth === 0 || !hidden.includes(series));
}

for (const figure of document.querySelectorAll("[data-figure]")) {
  const svg = figure.querySelector("svg");
  const name = figure.dataset.figure;
  makePointable(svg);
  makeSwitchable(svg);
  onSave(figure, "svg", () => download(`${name}.svg`, "image/svg+xml", standalone(svg)));
  onSave(figure, "csv", () => download(`${name}.csv`, "text/csv", csv(rowsInView(figure))));
}
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
document.addEventListener("click", (event) => event.target.closest("svg") || hideTip());
