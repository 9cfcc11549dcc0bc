// Links that set the page's controls without a reload, which would lose the visitor's uploads.
// Streamlit takes a step in the browser's history to mean "make every control match the URL".
// So a link carries every setting along, but for those that the page's links are about.

function follow(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const link = event.currentTarget;
  history.pushState(null, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
  link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true, composed: true }));
}

function address(query, named) {
  const settings = new URLSearchParams(location.search);
  for (const key of named) settings.delete(key);
  for (const [key, value] of Object.entries(query)) settings.set(key, value);
  return `?${settings}`;
}

export default function ({ data, parentElement }) {
  if (parentElement.querySelector("ol")) return;
  const list = document.createElement("ol");
  const named = data.flatMap(([, query]) => Object.keys(query));
  for (const [textContent, query] of data) {
    const link = Object.assign(document.createElement("a"), { textContent });
    const aim = () => (link.href = address(query, named));
    aim();
    link.onpointerdown = link.onfocus = aim;
    link.onclick = (event) => aim() && follow(event);
    link.style.color = "var(--st-link-color)";
    list.appendChild(document.createElement("li")).append(link);
  }
  list.style.cssText = "margin: 0; padding-left: 1.5em; line-height: 1.7";
  parentElement.append(list);
}
