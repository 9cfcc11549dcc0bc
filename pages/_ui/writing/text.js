// The pane that shows the manuscript, a part at a time.

// Only this many characters are in the page at once, which keeps a click quick in a long book.
const PART_SIZE = 30000;

function splitIntoParts(blocks) {
  const total = blocks.reduce((sum, block) => sum + block.size, 0);
  const parts = [];
  let size = Infinity;
  let before = 0;
  blocks.forEach((block, index) => {
    if (size > PART_SIZE) {
      parts.push({ first: index, from: before / total });
      size = 0;
    }
    size += block.size;
    before += block.size;
    Object.assign(parts.at(-1), { last: index, to: before / total });
  });
  return parts;
}

function standing({ findings }) {
  return findings.every(isAside) ? "aside" : findings.some(isOpen) ? "mark" : "mark settled";
}

class TextPane {
  node = Object.assign(el("div", "text prose"), { tabIndex: 0, role: "region", ariaLabel: "Text" });
  extent = el("span", "shown");
  part = 0;

  constructor(blocks, choose) {
    this.parts = splitIntoParts(blocks);
    this.extent.hidden = this.parts.length < 2;
    this.choose = choose;
  }

  // Marks the current sentence, and with `reveal` turns to it.
  draw(blocks, marks, current, reveal) {
    Object.assign(this, { blocks, marks, current });
    const before = this.part;
    this.turnTo(reveal && current ? this.parts.findIndex(({ last }) => current.block <= last) : this.part);
    const node = this.node.querySelector(".current");
    if (!reveal || !node) return;
    const { scrollTop, clientHeight } = this.node;
    const below = node.offsetTop - scrollTop;
    const isInView = before === this.part && below > 0 && below + node.offsetHeight < 0.8 * clientHeight;
    if (!isInView) this.node.scrollTop = node.offsetTop - clientHeight / 3;
  }

  turnTo(part) {
    this.part = part;
    const { first, last, from, to } = this.parts[part];
    const shown = this.marks.filter(({ block }) => first <= block && block <= last);
    const look = JSON.stringify([part, shown.map((mark) => [mark.id, mark.target, mark.revised, standing(mark)])]);
    if (look !== this.look) {
      this.look = look;
      const top = this.node.scrollTop;
      this.node.replaceChildren(...this.blocks.slice(first, last + 1).map((_, i) => this.paragraph(first + i)));
      if (part > 0) this.node.prepend(button("↑ Earlier text", () => this.turn(-1)));
      if (part < this.parts.length - 1) this.node.append(button("↓ Later text", () => this.turn(1)));
      this.node.scrollTop = top;
      Object.assign(this.extent.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%` });
    }
    this.node.querySelector(".current")?.classList.remove("current");
    this.node.querySelector(`[data-sentence="${this.current?.sentence}"]`)?.classList.add("current");
  }

  turn(by) {
    this.turnTo(this.part + by);
    this.node.scrollTop = by > 0 ? 0 : this.node.scrollHeight;
    this.node.focus({ preventScroll: true });
  }

  paragraph(index) {
    const { kind, page, runs } = this.blocks[index];
    const folio = page && page !== this.blocks[index - 1]?.page && el("span", "folio meta", `p. ${page}`);
    return el("p", kind, folio, ...runs.map((run) => (typeof run === "string" ? run : this.highlight(this.marks[run]))));
  }

  highlight(mark) {
    const words = mark.revised.flatMap(([text, marked, replacement]) => {
      if (replacement !== undefined) return [el("del", "", text), el("ins", "", replacement)];
      return marked ? el("b", "", text) : text;
    });
    const node = el("span", `${standing(mark)} ${mark.target}`, ...words);
    Object.assign(node, { tabIndex: 0, role: "button", onclick: () => this.choose(mark.sentence) });
    node.dataset.sentence = mark.sentence;
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      node.click();
    };
    return node;
  }
}
