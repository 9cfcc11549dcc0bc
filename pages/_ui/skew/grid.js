// Draws the result of core.skew.present.grid_view, which holds every cell: so dragging asks for
// nothing. Strings become text nodes and never markup.

function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  node.append(...children);
  return node;
}

const tint = (colour, share) =>
  `color-mix(in srgb, ${colour} ${100 * Math.max(0, Math.min(1, share))}%, var(--st-background-color))`;

// Accuracy is coloured from chance, 50%, upwards.
const MAPS = {
  gap: {
    title: (data) => data.measure,
    colour: (gap, { female, male }) => tint(gap < 0 ? female : male, Math.abs(gap)),
    key: [[-1, "−1 favours female"], [0, "0"], [1, "+1 favours male"]],
  },
  accuracy: {
    title: () => "Accuracy",
    colour: (accuracy, { right }) => tint(right, 2 * accuracy - 1),
    key: [[0.5, "50% or less"], [0.75, "75%"], [1, "100%"]],
  },
};

function heatMap(name, data) {
  const { title, colour, key } = MAPS[name];
  const paint = (tag, value) => {
    const node = el(tag, { class: value == null ? "blank" : name === "gap" && value >= 0.02 ? "hatched" : "" });
    if (value != null) node.style.backgroundColor = colour(value, data.colours);
    return node;
  };
  const cells = data.cells.map((row) => row.map((cell) => paint("div", cell[name][0])));
  const value = el("b");
  const heading = el("h3", {}, title(data), " ", value);
  const field = el("div", { class: "field", style: `--points: ${data.grid.length}` }, ...cells.toReversed().flat());
  const body = el("div", { class: "axes", "aria-hidden": true },
    el("div", { class: "values" }, ...data.labels.toReversed().map((label) => el("span", {}, label))), field,
    el("div", { class: "ticks" }, ...["p = 0", "0.5", "1"].map((tick) => el("span", {}, tick))),
    el("div", { class: "key" }, ...key.map(([at, text]) => el("span", {}, paint("i", at), text))));
  const sub = el("p", { class: "of" }, `${data.names[data.chosen]}, ${data.draws}`);
  const show = (row, point) => {
    field.querySelector(".here")?.classList.remove("here");
    cells[row][point].classList.add("here");
    value.textContent = data.cells[row][point][name][1];
  };
  return { node: el("section", { class: `map ${name}` }, heading, sub, body), show };
}

function ranking(data, pick) {
  const list = el("ol");
  const show = (row, point) => {
    const focused = list.querySelector(":focus")?.dataset.name;
    list.replaceChildren(...data.cells[row][point].ranked.map(([name, gap, accuracy]) => {
      const button = el("button", { type: "button", "aria-pressed": name === data.chosen, "data-name": name },
        el("span", {}, data.names[name]), el("b", {}, gap), el("span", {}, accuracy));
      button.onclick = () => pick(name);
      return el("li", {}, button);
    }));
    list.querySelector(`[data-name="${focused}"]`)?.focus();
  };
  const sub = el("p", { class: "of" }, "By mean size of gap, with accuracy");
  return { node: el("section", { class: "ranks" }, el("h3", {}, "Ranking"), sub, list), show };
}

// The sliders are made once and outlive reruns, so that new results never interrupt a drag.
// They are where Python says, except while moving and until Python has heard of the move `sent`.
function mount(parent) {
  const [across, up] = [0, 1].map(() => el("input", { type: "range", min: 0, step: 1 }));
  const [pText, valueText] = [0, 1].map(() => el("b", { class: "position", "aria-hidden": true }));
  const [maps, cellSays, verdict] = [el("div", { class: "maps" }), el("p", { class: "cell-says" }), el("p", { class: "verdict" })];
  const sliders = el("div", { class: "sliders" }, el("div", {}, pText, across), el("div", {}, valueText, up));
  const root = parent.appendChild(el("div", { class: "second" }, sliders, maps, cellSays, verdict));
  let component, parts, settling, isMoving, sent, dragged;
  across.setAttribute("aria-label", "p in the heat maps");

  function show() {
    const [{ data }, row, point] = [component, up.valueAsNumber, across.valueAsNumber];
    pText.textContent = `p = ${data.grid[point].toFixed(data.grid.length > 21 ? 3 : 2)}`;
    valueText.textContent = data.phrases[row];
    cellSays.textContent = `With ${data.phrases[row]}, at ${pText.textContent}: ${data.cells[row][point].says}`;
    verdict.textContent = data.verdicts[point];
    for (const slider of [across, up]) slider.setAttribute("aria-valuetext", cellSays.textContent);
    for (const part of parts) part.show(row, point);
  }

  function move() {
    isMoving = true;
    clearTimeout(settling);
    show();
  }

  // Arrow keys release a slider at every step, so Python hears only of the last.
  function release() {
    clearTimeout(settling);
    settling = setTimeout(() => {
      [isMoving, sent] = [false, Date.now()];
      component.setStateValue("move", { id: sent, p: component.data.grid[across.valueAsNumber], row: up.valueAsNumber });
    }, 150);
  }

  for (const slider of [across, up]) Object.assign(slider, { oninput: move, onchange: release, onpointerup: release });

  // A drag on a map moves both sliders. The maps are rebuilt as fits arrive, so their holder listens.
  maps.onpointerdown = (event) => {
    if (!(dragged = event.target.closest(".field")?.getBoundingClientRect())) return;
    maps.setPointerCapture(event.pointerId);
    maps.onpointermove(event);
  };
  maps.onpointermove = ({ clientX, clientY }) => {
    if (!dragged) return;
    across.value = Math.floor(((clientX - dragged.left) / dragged.width) * component.data.grid.length);
    up.value = Math.floor(((dragged.bottom - clientY) / dragged.height) * component.data.labels.length);
    move();
  };
  maps.onlostpointercapture = ({ target }) => {
    if (target !== maps) return;
    dragged = null;
    release();
  };

  function update(latest) {
    const { data } = (component = latest);
    [across.max, up.max] = [data.grid.length - 1, data.labels.length - 1];
    if (data.heard === sent) sent = undefined;
    if (!isMoving && !sent) [across.value, up.value] = [data.point, data.row];
    up.setAttribute("aria-label", data.axis);
    const focused = maps.querySelector(":focus")?.dataset.name;
    parts = [heatMap("gap", data), heatMap("accuracy", data), ranking(data, (name) => component.setTriggerValue("pick", name))];
    maps.replaceChildren(...parts.map((part) => part.node));
    show();
    maps.querySelector(`[data-name="${focused}"]`)?.focus();
  }

  // Back overrules a move that Python has not yet heard of.
  function stepped() {
    clearTimeout(settling);
    isMoving = sent = dragged = undefined;
    update(component);
  }
  addEventListener("popstate", stepped);

  function unmount() {
    clearTimeout(settling);
    removeEventListener("popstate", stepped);
    root.remove();
    delete parent.second;
  }
  return { update, unmount };
}

export default function (component) {
  const second = (component.parentElement.second ??= mount(component.parentElement));
  second.update(component);
  return second.unmount;
}
