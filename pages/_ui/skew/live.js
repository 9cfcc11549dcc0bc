// Draws the result of core.skew.view.live_view, which holds every p: so dragging only moves things.
// Strings become text nodes and never markup. Results come ready rounded, as in the page's sentences.

const MAX_DOTS = 144;
const PLAY_MS = 7000;
const GENDERS = ["female", "male"];
const DASHES = {
  solid: "none", dash: "9 6", dot: "2 5", dashdot: "9 4 2 4", longdash: "15 6", longdashdot: "15 4 2 4",
};
const SYMBOLS = {
  circle: "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  square: "M-6-6h12v12h-12z",
  diamond: "M0-9 9 0 0 9-9 0z",
  "triangle-up": "M0-9 8 6H-8z",
  "triangle-down": "M0 9 8-6H-8z",
  x: "M-8-4-4-8 0-4 4-8 8-4 4 0 8 4 4 8 0 4-4 8-8 4-4 0z",
  star: "M0-10 3-4 10-3 5 2 6 9 0 5-6 9-5 2-10-3-3-4z",
};

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const capital = (word) => word[0].toUpperCase() + word.slice(1);

function panel(className, title, sub, body) {
  return el("section", { class: className }, el("h3", {}, title), el("p", { class: "sub", title: sub }, sub), body);
}

// Each of the three panels gives its node, and a function that shows a point.

function trainingPanel(data) {
  const size = data.counts[0][0] + data.counts[0][1];
  const crowds = GENDERS.map((gender) => {
    const dots = Array.from({ length: Math.min(size, MAX_DOTS) }, () => el("i"));
    const [positive, negative] = [el("b"), el("b")];
    const node = el("div", { class: `crowd ${gender}` },
      el("strong", {}, capital(gender)), el("span", {}, positive, " positive"),
      el("div", { class: "dots", "aria-hidden": true }, ...dots), el("span", {}, negative, " negative"));
    return { node, dots, positive, negative };
  });
  const sub = `${(2 * size).toLocaleString("en")} ${data.fix ? "sentences, before the fix" : "training sentences"}`;
  const body = el("div", { class: "crowds" }, ...crowds.map((crowd) => crowd.node));
  const show = (point) => crowds.forEach(({ dots, positive, negative }, place) => {
    const [good, bad] = data.counts[point].slice(2 * place);
    positive.textContent = good;
    negative.textContent = bad;
    dots.forEach((dot, index) => dot.classList.toggle("on", index < Math.round((dots.length * good) / size)));
  });
  return { node: panel("training", "What it learns from", sub, body), show };
}

function drawPlot(data, width, height) {
  const x = (p) => 44 + p * (width - 56);
  const y = (gap) => 8 + ((1 - gap) / 2) * (height - 36);
  const trace = (grid, values) => values.flatMap((v, at) => (v == null ? [] : [`${x(grid[at])},${y(v)}`]));
  const line = (grid, values, look, style) =>
    svg("polyline", { points: trace(grid, values).join(" "), fill: "none", stroke: look.colour, "stroke-linejoin": "round", ...style });

  const plot = svg("svg", { width, height, role: "img", "aria-label": `${data.measure} against p` });
  for (const gap of [-1, -0.5, 0, 0.5, 1]) {
    plot.append(
      svg("line", { class: gap ? "rule" : "zero", x1: x(0), x2: x(1), y1: y(gap), y2: y(gap) }),
      svg("text", { x: 34, y: y(gap) + 5, "text-anchor": "end" }, gap ? (gap < 0 ? "−" : "+") + Math.abs(gap).toFixed(1) : "0"));
  }
  for (const p of [0, 0.25, 0.5, 0.75, 1]) {
    plot.append(svg("text", { x: x(p), y: height - 4, "text-anchor": "middle" }, p ? String(p) : "p = 0"));
  }
  const cursor = svg("line", { class: "cursor moves", y1: y(1), y2: y(-1) });
  plot.append(
    cursor,
    svg("text", { x: x(0) + 8, y: y(1) + 22 }, "↑ favours male"),
    svg("text", { x: x(1) - 8, y: y(-1) - 10, "text-anchor": "end" }, "↓ favours female"));

  // The chosen classifier is drawn last, and so on top.
  const names = Object.keys(data.curves).sort((a, b) => (a === data.chosen) - (b === data.chosen));
  const markers = names.map((name) => {
    const [look, [mean, low, high], chosen] = [data.classifiers[name], data.curves[name], name === data.chosen];
    const band = [...trace(data.grid, low), ...trace(data.grid, high).reverse()].join(" ");
    plot.append(svg("polygon", { points: band, fill: look.colour, opacity: chosen ? 0.25 : 0.13 }));
    if (data.pinned) {
      const style = { class: "ghost", "stroke-width": chosen ? 7 : 1.5, opacity: chosen ? 0.3 : 0.45 };
      plot.append(line(data.pinned.grid, data.pinned.curves[name][0], look, style));
    }
    plot.append(line(data.grid, mean, look, { class: "curve", "stroke-width": chosen ? 4.5 : 2.5, "stroke-dasharray": DASHES[look.dash] }));
    return { mean, scale: chosen ? 1.5 : 1, node: svg("path", { class: "marker moves", d: SYMBOLS[look.symbol], fill: look.colour }) };
  });
  plot.append(...markers.map((marker) => marker.node));

  const move = (point) => {
    const left = x(data.grid[point]);
    cursor.style.transform = `translateX(${left}px)`;
    for (const { node, mean, scale } of markers) {
      node.style.visibility = mean[point] == null ? "hidden" : "";
      node.style.transform = `translate(${left}px, ${y(mean[point] ?? 0)}px) scale(${scale})`;
    }
  };
  return { plot, move };
}

function gapPanel(data, pick) {
  const entries = Object.entries(data.classifiers).map(([name, look]) => {
    const value = el("b");
    const key = svg("svg", { viewBox: "-19 -10 38 20", width: 38, height: 20, "aria-hidden": true },
      svg("path", { d: "M-19 0H19", stroke: look.colour, "stroke-width": 2.5, "stroke-dasharray": DASHES[look.dash] }),
      svg("path", { d: SYMBOLS[look.symbol], fill: look.colour }));
    const node = el("button", { type: "button", "aria-pressed": name === data.chosen, "data-name": name }, key, el("span", {}, look.name), value);
    node.onclick = () => pick(name);
    return { name, node, value };
  });
  const holder = el("div", { class: "plot" });
  const body = el("div", { class: "curves" }, holder, el("div", { class: "legend" }, ...entries.map((entry) => entry.node)));
  let drawn;
  const show = (point) => {
    const size = [holder.clientWidth, holder.clientHeight];
    if (String(size) !== drawn?.size) {
      drawn = { size: String(size), ...drawPlot(data, ...size) };
      holder.replaceChildren(drawn.plot);
    }
    drawn.move(point);
    for (const { name, value } of entries) {
      value.replaceChildren(data.labels.gaps[name][point]);
      if (data.pinned) value.append(el("small", {}, `was ${data.pinned.was.gaps[name][point]}`));
    }
  };
  const bands = data.bands ? `. ${data.bands}` : "";
  const title = data.fix ? `The gap it learns: ${data.fix.toLowerCase()}` : "The gap it learns";
  return { node: panel("gaps", title, `${data.measure}, male minus female${bands}`, body), show };
}

function errorPanel(data) {
  const bars = GENDERS.flatMap((gender) => ["positive", "negative"].map((sentiment) => {
    const [value, fill, was] = [el("b"), el("div", { class: "fill" }), el("div", { class: "was" })];
    const node = el("div", { class: `bar ${gender}` },
      el("div", {}, el("span", {}, `${capital(sentiment)}, ${gender}`), value), el("div", { class: "track" }, fill, was));
    return { node, value, fill, was };
  }));
  const show = (point) => bars.forEach(({ value, fill, was }, group) => {
    const [error, pinned] = [data.errors[group][point], data.pinned?.was.errors[group][point]];
    value.textContent = data.labels.errors[group][point];
    fill.style.width = `${100 * (error ?? 0)}%`;
    was.hidden = pinned == null;
    was.style.left = `${100 * pinned}%`;
  });
  const body = el("div", { class: "bars" }, ...bars.map((bar) => bar.node));
  return { node: panel("errors", "What it gets wrong", data.classifiers[data.chosen].name, body), show };
}

// The slider is made once and outlives reruns, so that new results never interrupt a drag.
// It is where Python says, except while it `isHeld` and until Python has heard of the move `sent`.
function mount(parent) {
  const slider = el("input", { type: "range", min: 0, step: 1, "aria-label": "p, the male share of positive training sentences" });
  const play = el("button", { class: "play", type: "button", "aria-label": "Play" });
  const [readout, panels] = [el("div", { class: "readout", "aria-hidden": true }), el("div", { class: "panels" })];
  const [says, pinned] = [el("p", { class: "says" }), el("p", { class: "pinned" })];
  const ends = ["Positive examples all female", "Balanced", "Positive examples all male"].map((text) => el("span", {}, text));
  const control = el("div", { class: "control" }, play, el("div", { class: "slider" }, slider, el("div", { class: "ends" }, ...ends)), readout);
  const root = parent.appendChild(el("div", { class: "live" }, control, panels, says, pinned));
  let component, parts, player, pausedAt, settling, isHeld, sent;

  function show() {
    const [{ data }, point] = [component, slider.valueAsNumber];
    readout.textContent = `p = ${data.grid[point].toFixed(data.grid.length > 21 ? 3 : 2)}`;
    says.textContent = data.says[point];
    slider.setAttribute("aria-valuetext", `${readout.textContent}. ${data.says[point]}`);
    for (const part of parts) part.show(point);
  }

  // Arrow keys release the slider at every step, so Python hears only of the last.
  function report() {
    clearTimeout(settling);
    settling = setTimeout(() => {
      [isHeld, sent] = [false, Date.now()];
      component.setStateValue("move", { id: sent, p: component.data.grid[slider.valueAsNumber] });
    }, 150);
  }

  function pause() {
    player = clearInterval(player);
    play.setAttribute("aria-label", "Play");
  }

  function hold() {
    isHeld = true;
    clearTimeout(settling);
  }

  // Back, or a link under "Try this", overrules whatever the slider was doing.
  function navigated() {
    pause();
    clearTimeout(settling);
    isHeld = sent = undefined;
    update(component);
  }

  play.onclick = () => {
    hold();
    if (player) {
      pausedAt = slider.value;
      pause();
      return report();
    }
    if (slider.value !== pausedAt || slider.value === slider.max) slider.value = 0;
    show();
    play.setAttribute("aria-label", "Pause");
    player = setInterval(() => {
      slider.stepUp();
      show();
      if (slider.value === slider.max) play.onclick();
    }, PLAY_MS / slider.max);
  };
  slider.oninput = () => {
    hold();
    pause();
    show();
  };
  slider.onchange = report;
  // A drag that ends where it began is no change.
  slider.onpointerup = slider.onpointercancel = () => isHeld && !player && report();
  addEventListener("popstate", navigated);
  const resizing = new ResizeObserver(show);
  resizing.observe(panels);

  function update(latest) {
    const { data } = (component = latest);
    const last = data.grid.length - 1;
    if (data.heard === sent) sent = undefined;
    const isAhead = isHeld || sent;
    const point = isAhead ? Math.round((slider.valueAsNumber / slider.max) * last) : data.point;
    if (slider.max !== String(last) || !isAhead) Object.assign(slider, { max: last, value: point });
    for (const gender of GENDERS) root.style.setProperty(`--${gender}`, data.colours[gender]);
    const focused = panels.querySelector(":focus")?.dataset.name;
    parts = [trainingPanel(data), gapPanel(data, (name) => component.setTriggerValue("pick", name)), errorPanel(data)];
    panels.replaceChildren(...parts.map((part) => part.node));
    panels.querySelector(`[data-name="${focused}"]`)?.focus();
    pinned.textContent = data.pinned ? `Faint lines and ticks are the pinned run: ${data.pinned.label}.` : "";
    show();
  }

  function unmount() {
    pause();
    clearTimeout(settling);
    resizing.disconnect();
    removeEventListener("popstate", navigated);
    root.remove();
    delete parent.live;
  }
  return { update, unmount };
}

export default function (component) {
  const live = (component.parentElement.live ??= mount(component.parentElement));
  live.update(component);
  return live.unmount;
}
