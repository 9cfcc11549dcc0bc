// The box in which the writer types a wording of their own, and sees whether its sentence passes.

const PAUSE_MS = 350;

class Rewording {
  box = Object.assign(el("textarea"), { ariaLabel: "Your own wording", maxLength: 2000 });
  verdict = el("p", "trial");

  constructor(sentence, finding, { check, accept, close }) {
    Object.assign(this, { sentence, finding });
    const done = () => (this.wording === finding.words ? close() : accept(this.wording));
    this.box.value = finding.draft;
    this.box.rows = Math.min(5, Math.ceil(finding.draft.length / 40) || 1);
    this.box.oninput = () => {
      clearTimeout(this.timer);
      this.asked = { sentence, rule: finding.rule, start: finding.start, wording: this.wording, at: Date.now() };
      this.timer = setTimeout(() => this.box.isConnected && check(this.asked), PAUSE_MS);
      this.show(null);
    };
    this.box.onkeydown = (event) => {
      event.stopPropagation(); // Letters are text here, and not the keys of buttons.
      const action = !event.isComposing && { Enter: done, Escape: close }[event.key];
      if (action) event.preventDefault();
      if (action) action();
    };
    const actions = el("div", "actions", button("Use this wording", done, { className: "offer" }), button("Cancel", close));
    this.node = el("div", "rewording", el("label", "", `In place of “${finding.words}”:`, this.box), this.verdict, actions);
  }

  get wording() {
    return this.box.value.replace(/\s+/g, " ").trim();
  }

  isFor(sentence, { rule, start }) {
    return sentence === this.sentence && rule === this.finding.rule && start === this.finding.start;
  }

  show(trial) {
    if (!this.asked) return;
    if (trial?.at !== this.asked.at) return this.verdict.replaceChildren("Checking…");
    const still = trial.reasons.length > 0 && `Still flagged. ${trial.reasons.join(" ")}`;
    const said = trial.error ? `Not checked. ${trial.error}` : still || "✓ The new sentence passes.";
    this.verdict.replaceChildren(el("b", "", said), el("br"), el("i", "", trial.sentence));
  }
}
