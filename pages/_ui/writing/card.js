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

function offers(finding, act, hasKeys) {
  const offer = (replacement, index) =>
    button(replacement || "nothing", () => act("accept", replacement), {
      key: hasKeys && index < 9 && `${index + 1}`,
      title: "Accept this suggestion",
      className: "offer",
    });
  return el("p", "offers", `For “${finding.words}”, accept`, ...finding.suggestions.map(offer));
}

function choices(finding, act, hasKeys) {
  const choice = (label, verb, key, title) => button(label, () => act(verb), { key: hasKeys && key, title });
  return [
    choice("Dismiss", "dismiss", "D", "This one is fine as it is"),
    choice(finding.suggestions.length ? "I’ll reword" : "Accept", "accept", "A", "Accept it, and reword it yourself"),
    finding.term && choice("Ignore term", "term", "T", `Ignore “${finding.words}” everywhere`),
    choice("Ignore rule", "rule", "R", `Ignore ${finding.rule} everywhere`),
  ];
}

function verdict({ decision, words, replacement }, act, hasKeys) {
  const said = { accepted: "✓ Accepted", dismissed: "Dismissed", ignored: "Ignored, with others like it" };
  const change = replacement === null ? [] : [": ", el("del", "", words), " ", el("ins", "", replacement)];
  const label = decision === "ignored" ? "Stop ignoring" : "Restore";
  return [el("span", "verdict", said[decision], ...change), button(label, () => act("restore"), { key: hasKeys && "S" })];
}

function card(finding, labels, act, hasKeys) {
  const tags = [labels[finding.target], finding.severity, finding.certainty, finding.dialogue && "in dialogue", finding.rule];
  return el(
    "div",
    `finding ${finding.target} ${finding.decision ?? ""}`,
    el("p", "", finding.new && el("span", "new", "New"), finding.message),
    isOpen(finding) && finding.suggestions.length > 0 && offers(finding, act, hasKeys),
    finding.advice && el("p", "", finding.advice),
    finding.mirror && el("p", "", "In the mirror: ", el("i", "", finding.mirror)),
    ...(finding.working ? working(finding.working) : []),
    el("p", "meta", tags.filter(Boolean).join(" · ")),
    el("div", "actions", ...(isOpen(finding) ? choices : verdict)(finding, act, hasKeys)),
  );
}

function goneList(gone) {
  const item = ({ words, rule, decision }) =>
    el("li", "", `“${words}” `, el("span", "meta", [rule, decision].filter(Boolean).join(" · ")));
  return [el("div", "meta", "Flagged in the last draft, and not in this one"), el("ul", "gone", ...gone.map(item))];
}
