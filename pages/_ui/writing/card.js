// A finding's card. Here and in the other scripts, strings become text nodes and never markup.

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

// The reader presses the first button whose `data-key` is the key that was typed.
function button(label, action, { key, title = "", className = "" } = {}) {
  const node = Object.assign(el("button", className, label), { type: "button", onclick: action, title });
  if (key) {
    node.dataset.key = node.ariaKeyShortcuts = key;
    node.append(Object.assign(el("kbd", "", key), { ariaHidden: "true" }));
  }
  return node;
}

const isOpen = (finding) => !finding.decision;
const isAside = (finding) => finding.decision === "dismissed" || finding.decision === "ignored";

function spectrum(pair) {
  const point = (side) => {
    const cosine = pair[`${side}_cosine`];
    const node = el("span", side, `${pair[`${side}_word`]} ${cosine.toFixed(2)}`);
    node.style.left = `${100 * Math.max(0, cosine)}%`;
    return node;
  };
  const gap = `${pair.gap > 0 ? "+" : ""}${pair.gap.toFixed(3)}`;
  return [
    el("p", "", `Subject “${pair.subject}”, object “${pair.object}”: gap ${gap}`),
    el("div", "spectrum", point("female"), point("male")),
  ];
}

function working({ terms, qualifiers, comparisons }) {
  const found = `Gendered words: ${terms.join(", ")}. Qualifiers: ${qualifiers.join(", ") || "none"}.`;
  return [el("p", "", found), ...comparisons.flatMap(spectrum)];
}

// The second click of a double click would land on the next finding, unread.
const once = (action) => (event) => event.detail < 2 && action();

function rewordButton({ reword, hasKeys }, label) {
  return button(label, once(reword), { key: hasKeys && "W", title: "Type your own wording" });
}

function offers(finding, hands) {
  if (finding.covered) return el("p", "", "A longer change that you accepted replaces these words.");
  const offer = (replacement, index) =>
    button(replacement || "nothing", once(() => hands.act("accept", replacement)), {
      key: hands.hasKeys && index < 9 && `${index + 1}`,
      title: "Accept this suggestion",
      className: "offer",
    });
  const lead = finding.suggestions.length > 0 && `For “${finding.words}”, accept`;
  return el("p", "offers", lead, ...finding.suggestions.map(offer), rewordButton(hands, "Own wording"));
}

function togetherBox({ chain, words, decision }, { repeats, together, toggle, hasKeys, rewording }) {
  if (repeats < 2 || (rewording && chain !== null)) return null;
  const box = Object.assign(el("input"), { type: "checkbox", checked: together, onchange: toggle });
  if (hasKeys) box.dataset.key = box.ariaKeyShortcuts = "G";
  const what = chain === null ? `uses of “${words}”` : "pronouns of this chain";
  const key = hasKeys && Object.assign(el("kbd", "", "G"), { ariaHidden: "true" });
  return el("label", "together", box, `${decision ? "Restore" : "Decide"} all ${repeats} ${what} together`, key);
}

function choices(finding, { act, hasKeys }) {
  const choice = (label, verb, key, title) => button(label, once(() => act(verb)), { key: hasKeys && key, title });
  return [
    choice("Dismiss", "dismiss", "D", "This one is fine as it is"),
    choice("Fix later", "accept", "A", "Accept it with no change yet, so that it stays as a comment"),
    finding.term && choice("Ignore term", "term", "T", `Ignore “${finding.words}” everywhere`),
    choice("Ignore rule", "rule", "R", `Ignore ${finding.rule} everywhere`),
  ];
}

function verdict({ decision, words, replacement, covered, unlisted }, hands) {
  const said = { accepted: "✓ Accepted", dismissed: "Dismissed", ignored: "Ignored, with others like it" };
  const change = replacement === null ? [] : [": ", el("del", "", words), " ", el("ins", "", replacement)];
  const label = decision === "ignored" ? "Stop ignoring" : "Restore";
  return [
    el("span", "verdict", said[decision], ...change, covered && change.length > 0 && ", but a longer change takes its place"),
    button(label, once(() => hands.act("restore")), { key: hands.hasKeys && "S" }),
    decision === "accepted" && !covered && !unlisted && rewordButton(hands, "Reword"),
  ];
}

function card(finding, labels, hands) {
  const about = finding.unlisted ? ["hidden by a filter or a setting"] : [labels[finding.target], finding.severity];
  const tags = [...about, finding.certainty, finding.dialogue && "in dialogue", finding.rule];
  const reason = el("p", "", finding.new && el("span", "new", "New"), finding.message);
  const together = togetherBox(finding, hands);
  const body = hands.rewording
    ? [isOpen(finding) && together, hands.rewording]
    : [
        isOpen(finding) && offers(finding, hands),
        finding.advice && el("p", "", finding.advice),
        finding.mirror && el("p", "", "In the mirror: ", el("i", "", finding.mirror)),
        ...(finding.working ? working(finding.working) : []),
        el("p", "meta", tags.filter(Boolean).join(" · ")),
        el("div", "actions", together, ...(isOpen(finding) ? choices : verdict)(finding, hands)),
      ];
  return el("div", `finding ${finding.target} ${finding.decision ?? ""}`, reason, ...body);
}

function goneList(gone) {
  const item = ({ words, rule, decision, sentence, place, now }) => {
    const tags = el("span", "meta", [place, rule, decision].filter(Boolean).join(" · "));
    return el("li", "", el("b", "", `“${words}”`), sentence && `, in “${sentence}”`, " ", tags, now && el("div", "", now));
  };
  return [el("div", "meta", "Flagged in the last draft, and not in this one"), el("ul", "gone", ...gone.map(item))];
}
