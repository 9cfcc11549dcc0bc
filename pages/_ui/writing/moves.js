// Decisions that Python has not yet answered.

// The finding as it will be once Python has had the move.
function foresee(finding, sentence, move) {
  const decision = { accept: "accepted", dismiss: "dismissed", term: "ignored", rule: "ignored" }[move.verb] ?? null;
  if (sentence === move.sentence && finding.rule === move.rule && finding.start === move.start) {
    return { ...finding, decision, replacement: move.replacement ?? null };
  }
  const isAlike = (move.verb === "term" || move.verb === "rule") && finding[move.verb] === move[move.verb];
  const isRepeat = move.together && finding.repeat === move.repeat && finding.decision === move.was;
  return (isAlike && isOpen(finding)) || isRepeat ? { ...finding, decision, replacement: null } : finding;
}

class Moves {
  waiting = [];
  number = 0;

  // Takes up those that an earlier visit made on this text while it had no connection.
  constructor(data) {
    this.data = data;
    for (const move of (data.draft && shelf.get(`moves.${data.draft}`)) || []) this.add(move);
  }

  add(move) {
    this.number = Math.max(this.number, this.data.done) + 1;
    this.keep([...this.waiting, { ...move, key: this.data.key, number: this.number }]);
  }

  // Lets go of those that have been made, and gives whether the last of them was an undo.
  answered(data) {
    this.data = data;
    const wasUndo = this.waiting.some(({ number, verb }) => number === data.done && verb === "undo");
    this.keep(this.waiting.filter(({ number }) => number > data.done));
    return wasUndo;
  }

  keep(moves) {
    this.waiting = moves;
    if (this.data.draft) shelf.set(`moves.${this.data.draft}`, moves.length ? moves : null);
  }

  ahead(finding, sentence) {
    return this.waiting.reduce((f, move) => foresee(f, sentence, move), finding);
  }
}
