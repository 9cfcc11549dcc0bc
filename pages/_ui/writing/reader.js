// Draws the result of core.prose.view.layout, with card.js and text.js, and sends decisions back.

// Each reader's place and unanswered moves, which must outlast a filter or a visit to another page.
const memories = (globalThis.slantwiseReaders ??= new Map());

const VIEWS = {
  All: (finding) => !isAside(finding),
  "Surest first": (finding) => !isAside(finding),
  Undecided: isOpen,
  New: (finding) => finding.new && !isAside(finding),
  Accepted: (finding) => finding.decision === "accepted",
  "Dismissed or ignored": isAside,
};
const sureness = ({ findings }) => Math.max(...findings.map(({ confidence }) => confidence ?? 0));
const ALIASES = { ArrowLeft: "P", ArrowRight: "N" };

// The finding as it will be once Python has had the move.
function foresee(finding, sentence, move) {
  if (sentence === move.sentence && finding.rule === move.rule && finding.start === move.start) {
    const decision = { accept: "accepted", dismiss: "dismissed", term: "ignored", rule: "ignored" }[move.verb];
    return { ...finding, decision: decision ?? null, replacement: move.replacement ?? null };
  }
  const isAlike = (move.verb === "term" || move.verb === "rule") && finding[move.verb] === move[move.verb];
  return isAlike && isOpen(finding) ? { ...finding, decision: "ignored" } : finding;
}

function summary({ title, headline, totals, labels }) {
  const total = ({ target, count, percent }) =>
    el("span", "total", el("span", `key ${target}`, labels[target]), ` ${count} (${percent})`);
  return [el("span", "headline", title && `${title}: `, headline), ...totals.map(total)];
}

class Reader {
  summary = el("div", "summary");
  changes = el("div", "changes");
  strip = Object.assign(el("div", "strip"), { title: "Where the findings fall, from start to end" });
  count = el("span", "count");
  why = Object.assign(el("div", "why"), { tabIndex: 0, role: "status", ariaLabel: "Reasons" });
  views = Object.assign(el("select"), { ariaLabel: "Findings to show" });
  last = Object.assign(el("span", "last meta"), { role: "status" });
  previous = button("← Previous", () => this.step(-1), { key: "P" });
  next = button("Next →", () => this.step(1), { key: "N" });
  undo = button("Undo", () => this.send({ verb: "undo" }), { key: "U" });
  looks = new Map();

  constructor({ key, blocks }) {
    if (!memories.has(key)) memories.set(key, { at: 0, view: "All", moves: [], number: 0 });
    this.memory = memories.get(key);
    this.text = new TextPane(blocks, (sentence) => this.select(this.markAt(sentence), false));
    const steps = el("div", "steps", this.previous, this.count, this.next);
    const side = el("div", "side", steps, this.why, el("div", "steps", this.views, this.last, this.undo));
    this.node = el("div", "reader", this.summary, this.changes, this.strip, el("div", "panes", this.text.node, side));
    this.node.onkeydown = (event) => this.press(event);
    this.views.onchange = () => this.show(this.views.value);
    this.strip.onclick = (event) => this.jump(event);
  }

  update(data, setStateValue) {
    const { memory } = this;
    const wasUndone = memory.moves.some(({ number, verb }) => number === data.done && verb === "undo");
    memory.moves = memory.moves.filter(({ number }) => number > data.done);
    Object.assign(this, { data, setStateValue });
    this.foresee();
    const kept = this.markAt(wasUndone ? (data.undoneAt ?? memory.sentence) : memory.sentence);
    const mark = kept ?? this.nearest(memory.at);
    this.select(mark, !this.current || mark?.sentence !== this.current.sentence || wasUndone);
  }

  foresee() {
    const ahead = (finding, sentence) => this.memory.moves.reduce((f, move) => foresee(f, sentence, move), finding);
    this.marks = this.data.marks.map((mark) => ({ ...mark, findings: mark.findings.map((f) => ahead(f, mark.sentence)) }));
  }

  send(move) {
    const { memory } = this;
    memory.number = Math.max(memory.number, this.data.done) + 1;
    memory.moves = [...memory.moves, { ...move, key: this.data.key, number: memory.number }];
    this.setStateValue("moves", memory.moves);
    this.foresee();
  }

  // Decides, and goes on to the next sentence that has an undecided finding.
  decide({ rule, start, term }, verb, replacement = null) {
    const { sentence } = this.current;
    this.send({ verb, sentence, rule, start, term, replacement });
    const open = this.listed().filter(({ findings }) => findings.some(isOpen));
    const next = verb !== "restore" && (open.find((mark) => this.order(mark, this.current) >= 0) ?? open[0]);
    this.select(next || this.markAt(sentence), Boolean(next) && next.sentence !== sentence);
  }

  markAt(sentence) {
    return this.marks.find((mark) => mark.sentence === sentence);
  }

  listed(view = this.memory.view) {
    return this.marks.filter(({ findings }) => findings.some(VIEWS[view] ?? VIEWS.All)).sort((a, b) => this.order(a, b));
  }

  order(a, b) {
    return (this.memory.view === "Surest first" && sureness(b) - sureness(a)) || a.sentence - b.sentence;
  }

  nearest(at, marks = this.listed()) {
    return marks.reduce((best, mark) => (Math.abs(mark.at - at) < Math.abs(best.at - at) ? mark : best), marks[0]);
  }

  step(by) {
    const marks = by > 0 ? this.listed() : this.listed().reverse();
    this.select(marks.find((mark) => this.current && by * this.order(mark, this.current) > 0) ?? marks[0], true);
  }

  jump(event) {
    const box = this.strip.getBoundingClientRect();
    const at = Math.max(0, (event.clientX - box.left) / box.width);
    if (this.listed().length) this.select(this.nearest(at), true);
    else this.text.turnTo(this.text.parts.findLastIndex(({ from }) => from <= at));
    this.why.focus({ preventScroll: true });
  }

  show(view) {
    this.memory.view = view;
    const first = view === "New" || view === "Surest first" ? this.listed()[0] : this.nearest(this.memory.at);
    const mark = (view !== "Gone" && first) || this.current;
    this.select(mark, mark !== this.current);
  }

  press(event) {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    const key = isUndo ? "U" : (ALIASES[event.key] ?? event.key.toUpperCase());
    if (event.target === this.views || (!isUndo && (event.ctrlKey || event.metaKey || event.altKey))) return;
    if (!/^[1-9ADTRSUNP]$/.test(key)) return;
    event.preventDefault();
    event.stopPropagation(); // Streamlit has its own use for R.
    // A key that is held down may run through the findings, but must not decide them.
    if (!event.repeat || "NP".includes(key)) this.node.querySelector(`[data-key="${key}"]`)?.click();
  }

  select(mark, reveal) {
    if (this.memory.view === "Gone" && mark?.sentence !== this.current?.sentence) this.memory.view = "All";
    this.current = mark;
    if (mark) Object.assign(this.memory, { at: mark.at, sentence: mark.sentence });
    const focused = this.node.getRootNode().activeElement;
    this.draw(reveal);
    if (focused && !focused.matches(":is(.reader *):not(:disabled)")) {
      const twin = focused.dataset.key && this.why.querySelector(`[data-key="${focused.dataset.key}"]`);
      (twin || this.why).focus({ preventScroll: true });
    }
  }

  // Leaves alone what has not changed, so that an answer from Python cannot swallow a click.
  fill(node, state, children) {
    const look = JSON.stringify(state);
    if (look !== this.looks.get(node)) node.replaceChildren(...children());
    this.looks.set(node, look);
  }

  draw(reveal) {
    const { data, current, memory } = this;
    const listed = this.listed();
    this.fill(this.summary, [data.title, data.headline, data.totals], () => summary(data));
    this.drawViews();
    this.strip.replaceChildren(this.text.extent);
    for (const mark of listed) {
      const tick = el("span", `tick ${mark.target} ${mark === current ? "current" : ""}`);
      tick.classList.toggle("settled", !mark.findings.some(isOpen));
      tick.style.left = `${100 * mark.at}%`;
      tick.title = mark.place;
      this.strip.append(tick);
    }
    this.text.draw(data.blocks, this.marks, current, reveal);
    this.count.textContent = listed.length ? `${listed.indexOf(current) + 1 || "–"} of ${listed.length}` : "No findings";
    this.previous.disabled = this.next.disabled = !listed.length;
    this.undo.disabled = !data.last && !memory.moves.length;
    this.last.textContent = this.last.title = data.last ?? "";
    window.onbeforeunload = data.unsaved ? (event) => event.preventDefault() : null;
    this.drawCards();
  }

  drawViews() {
    const findings = this.marks.flatMap((mark) => mark.findings);
    const counts = Object.entries(VIEWS).map(([view, has]) => [view, findings.filter(has).length]);
    counts.push(["Gone", this.data.gone.length]);
    const needs = { New: this.data.changes, Gone: this.data.changes, "Surest first": this.marks.some(sureness) };
    const offered = counts.filter(([view]) => !(view in needs) || needs[view] || view === this.memory.view);
    const names = { All: "All findings", "Surest first": "All, surest first" };
    const option = ([view, count]) => new Option(names[view] ?? `${view} (${count})`, view);
    this.fill(this.views, offered, () => offered.map(option));
    this.views.value = this.memory.view;
    const links = offered.filter(([view, count]) => count && (view === "New" || view === "Gone"));
    this.fill(this.changes, [this.data.changes, links], () => [
      this.data.changes ?? "",
      ...links.map(([view]) => button(`Show what is ${view.toLowerCase()}`, () => this.show(view))),
    ]);
  }

  drawCards() {
    const { data, current } = this;
    if (this.memory.view === "Gone") return this.fill(this.why, data.gone, () => goneList(data.gone));
    const isDone = this.marks.length > 0 && !this.listed("Undecided").length;
    const findings = current?.findings ?? [];
    const keyed = findings.find(isOpen) ?? findings.find(VIEWS[this.memory.view]) ?? findings[0];
    const look = this.looks.get(this.why);
    this.fill(this.why, [current?.sentence, findings, isDone], () => [
      isDone ? el("p", "done", "Nothing is left to decide. Save your work under Decisions.") : "",
      el("div", "meta", current?.place),
      ...findings.map((f) => card(f, data.labels, (...move) => this.decide(f, ...move), f === keyed)),
    ]);
    if (look !== this.looks.get(this.why)) {
      const top = findings.indexOf(keyed) > 0 && this.why.querySelectorAll(".finding")[findings.indexOf(keyed)];
      this.why.scrollTop = top ? top.offsetTop : 0;
    }
  }
}

export default function ({ data, parentElement, setStateValue }) {
  let { reader } = parentElement.querySelector(".reader") ?? {};
  if (reader?.data.key !== data.key) {
    const isNextDocument = Boolean(reader);
    reader?.node.remove();
    reader = new Reader(data);
    parentElement.append(Object.assign(reader.node, { reader }));
    // An upload leaves the focus nowhere, and the keys should work at once.
    if (isNextDocument && document.activeElement === document.body) reader.why.focus({ preventScroll: true });
  }
  reader.update(data, setStateValue);
}
