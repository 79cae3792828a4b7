// Figures tell their values, switch their series on and off, and download.

const REACH_PIXELS = 36;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const tip = document.getElementById("tip");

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

function nearest(points, { clientX, clientY }) {
  const distances = points.map((point) => {
    const { x, y, width, height } = point.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  return points[distances.indexOf(Math.min(REACH_PIXELS, ...distances))];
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

function makeSwitchable(svg) {
  for (const key of svg.querySelectorAll("[data-key]")) {
    Object.assign(key, { role: "switch", ariaChecked: "true", tabIndex: 0 });
    const flip = () => {
      const off = key.ariaChecked === "true";
      key.ariaChecked = String(!off);
      for (const part of svg.querySelectorAll(`[data-series="${key.dataset.key}"]`)) {
        part.classList.toggle("off", off);
      }
      makeTabStop(svg, pointsInView(svg)[0]);
    };
    key.addEventListener("click", flip);
    key.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      flip();
    });
  }
}

// The whole figure in its light colours, at the size that it has on paper.
function standalone(svg) {
  const copy = svg.cloneNode(true);
  copy.querySelector(".controls").remove();
  copy.removeAttribute("style");
  copy.setAttribute("width", `${svg.viewBox.baseVal.width.toFixed(2)}pt`);
  copy.setAttribute("height", `${svg.viewBox.baseVal.height.toFixed(2)}pt`);
  return new XMLSerializer().serializeToString(copy);
}

for (const figure of document.querySelectorAll("[data-figure]")) {
  const svg = figure.querySelector("svg");
  const name = figure.dataset.figure;
  makePointable(svg);
  makeSwitchable(svg);
  onSave(figure, "svg", () => download(`${name}.svg`, "image/svg+xml", standalone(svg)));
  onSave(figure, "csv", () => download(`${name}.csv`, "text/csv", csv(storedIn(figure))));
}
document.addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
document.addEventListener("click", (event) => event.target.closest("svg") || hideTip());
