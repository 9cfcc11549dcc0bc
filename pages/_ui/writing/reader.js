// Draws the result of core.prose.present.view.layout, with the scripts beside it, and sends decisions back.

// Each reader's place and unanswered moves, which must outlast a filter or a visit to another page.
const memories = (globalThis.slantwiseReaders ??= new Map());

const isListed = (finding) => !isAside(finding) && !finding.unlisted;
const VIEWS = {
  All: isListed,
  "Surest first": isListed,
  Undecided: (finding) => isOpen(finding) && !finding.unlisted,
  New: (finding) => finding.new && isListed(finding),
  Accepted: (finding) => finding.decision === "accepted",
  "Dismissed or ignored": isAside,
};
const sureness = ({ findings }) => Math.max(...findings.map(({ confidence }) => confidence ?? 0));
const ALIASES = { ArrowLeft: "P", ArrowRight: "N" };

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

  constructor(data) {
    const { key, blocks } = data;
    if (!memories.has(key)) memories.set(key, { at: 0, view: "All", together: false, moves: new Moves(data) });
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
    const wasUndone = memory.moves.answered(data);
    const isFirst = !this.data;
    Object.assign(this, { data, setStateValue });
    if (isFirst && memory.moves.waiting.length) setStateValue("moves", memory.moves.waiting);
    this.foresee();
    const kept = this.markAt(wasUndone ? (data.undoneAt ?? memory.sentence) : memory.sentence);
    const mark = kept ?? this.nearest(memory.at);
    this.select(mark, !this.current || mark?.sentence !== this.current.sentence || wasUndone);
  }

  foresee() {
    const { moves } = this.memory;
    this.marks = this.data.marks.map((mark) => ({ ...mark, findings: mark.findings.map((f) => moves.ahead(f, mark.sentence)) }));
  }

  send(move) {
    this.memory.moves.add(move);
    this.setStateValue("moves", this.memory.moves.waiting);
    this.foresee();
  }

  // How many findings a decision on this one can be made for together.
  repeats({ repeat, decision, unlisted }) {
    return (!unlisted && decision !== "ignored" && this.data.repeats[repeat]?.[decision ?? "open"]) || 1;
  }

  // Decides, and goes on to the next sentence that has an undecided finding.
  decide(finding, verb, replacement = null) {
    const { rule, start, term, repeat, decision: was, chain, suggestions } = finding;
    const { sentence } = this.current;
    // A writer's own word for one pronoun would not fit the others.
    const isAlone = chain !== null && replacement !== null && !suggestions.includes(replacement);
    const isOne = isAlone || (was !== null && verb !== "restore");
    const together = this.memory.together && this.repeats(finding) > 1 && !isOne;
    this.rewording = null;
    this.send({ verb, sentence, rule, start, term, replacement, together, repeat, was });
    const open = this.listed().filter(({ findings }) => findings.some(VIEWS.Undecided));
    const next = verb !== "restore" && (open.find((mark) => this.order(mark, this.current) >= 0) ?? open[0]);
    this.select(next || this.markAt(sentence), Boolean(next) && next.sentence !== sentence);
  }

  reword(finding) {
    this.rewording = new Rewording(this.current.sentence, finding, {
      check: (asked) => this.setStateValue("trial", { ...asked, key: this.data.key }),
      accept: (wording) => this.decide(finding, "accept", wording),
      close: () => {
        this.rewording = null;
        this.select(this.current, false);
      },
    });
    this.select(this.current, false);
    this.rewording.box.focus({ preventScroll: true });
    this.rewording.box.select();
  }

  // What a card needs of the reader.
  hands(finding, hasKeys) {
    return {
      hasKeys,
      act: (...move) => this.decide(finding, ...move),
      reword: () => this.reword(finding),
      rewording: this.rewording?.isFor(this.current.sentence, finding) && this.rewording.node,
      repeats: this.repeats(finding),
      together: this.memory.together,
      toggle: () => {
        this.memory.together = !this.memory.together;
        this.select(this.current, false);
      },
    };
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
    if (!/^[1-9ADTRSUNPWG]$/.test(key)) return;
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
    if (focused?.isConnected && focused === this.rewording?.box) focused.focus({ preventScroll: true });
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
    this.undo.disabled = !data.last && !memory.moves.waiting.length;
    this.last.textContent = this.last.title = data.last ?? "";
    this.drawCards();
    this.rewording?.show(data.trial);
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
    const said = [this.data.resumed && "Your decisions are back, as this browser kept them.", this.data.changes];
    this.fill(this.changes, [said, links], () => [
      said.filter(Boolean).join(" "),
      ...links.map(([view]) => button(`Show what is ${view.toLowerCase()}`, () => this.show(view))),
    ]);
  }

  drawCards() {
    const { data, current } = this;
    if (this.memory.view === "Gone") return this.fill(this.why, data.gone, () => goneList(data.gone));
    const isDone = this.marks.some(({ findings }) => findings.some(({ unlisted }) => !unlisted)) && !this.listed("Undecided").length;
    const findings = current?.findings ?? [];
    const keyed = findings.find(isOpen) ?? findings.find(VIEWS[this.memory.view]) ?? findings[0];
    const look = this.looks.get(this.why);
    const hands = findings.map((finding) => this.hands(finding, finding === keyed));
    const offered = hands.map(({ rewording, repeats, together }) => [Boolean(rewording), repeats, together]);
    this.fill(this.why, [current?.sentence, findings, isDone, offered], () => [
      isDone ? el("p", "done", "Nothing is left to decide here. Your text is under Download.") : "",
      el("div", "meta", current?.place),
      ...findings.map((finding, index) => card(finding, data.labels, hands[index])),
    ]);
    if (look !== this.looks.get(this.why)) {
      const typed = hands.findIndex(({ rewording }) => rewording);
      const first = typed < 0 ? findings.indexOf(keyed) : typed;
      const top = first > 0 && this.why.querySelectorAll(".finding")[first];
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
