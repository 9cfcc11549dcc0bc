// Draws core.tabular.present.densities.DensityPlot, and slides from the last ones drawn to the new.

const DURATION = 700;
const FRAME = `
  <div class="plot" role="img">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none"><path/><path/></svg>
    <div class="mean"><span></span></div><div class="mean"><span></span></div>
  </div>
  <div class="ticks"></div><div class="title"></div>`;

const span = (textContent) => Object.assign(document.createElement("span"), { textContent });
const mix = (from, to, share) => from + (to - from) * share;

function draw(root, { top, unit }, densities) {
  densities.forEach(({ name, style: [colour], mean, heights }, at) => {
    const centre = (100 * mean) / top;
    const step = 200 / (heights.length - 1);
    const points = heights.map((height, i) => `${centre - 100 + i * step},${100 - 84 * height}`);
    const [path, marker] = ["path", ".mean"].map((part) => root.querySelectorAll(part)[at]);
    path.setAttribute("d", `M${centre - 100},100 L${points.join(" ")} V100`);
    path.style.color = marker.style.borderColor = colour;
    marker.style.left = `${centre}%`;
    marker.firstChild.textContent = `${name} ${mean.toFixed(1)}${unit}`;
  });
  root.shown = densities;
}

export default function ({ parentElement, data }) {
  let root = parentElement.querySelector(".densities");
  if (!root) {
    root = Object.assign(document.createElement("div"), { className: "densities", innerHTML: FRAME });
    const ticks = [0, 1, 2, 3, 4].map((quarter) => span(`${(quarter * data.top) / 4}${data.unit}`));
    root.querySelector(".ticks").append(...ticks);
    root.querySelector(".title").textContent = `${data.title} (smoothed; lines are averages)`;
    parentElement.append(root);
    draw(root, data, data.densities);
  }
  root.querySelector(".plot").ariaLabel = data.says;

  const from = root.shown;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let start;
  function slide(now) {
    start ??= now;
    const time = isStill ? 1 : Math.min(1, (now - start) / DURATION);
    const share = 1 - (1 - time) ** 2;
    const between = data.densities.map((density, at) => ({
      ...density,
      mean: mix(from[at].mean, density.mean, share),
      heights: density.heights.map((height, i) => mix(from[at].heights[i], height, share)),
    }));
    draw(root, data, between);
    if (time < 1) root.frame = requestAnimationFrame(slide);
  }
  cancelAnimationFrame(root.frame);
  root.frame = requestAnimationFrame(slide);
}
