// Keeps each manuscript's decisions in the browser, and hands them to the next visit.

// What this tab knows of its visit. It outlasts a lost connection, but not a reload.
const tab = (globalThis.slantwiseTab ??= {});

function greeting(data) {
  const records = shelf.names("decisions.").flatMap((name) => {
    const record = shelf.get(name);
    return record ? [{ ...record, key: name.slice("decisions.".length) }] : [];
  });
  const manuscript = shelf.get("manuscript", "sessionStorage");
  const cause = !tab.visit ? "reload" : tab.server === data.server ? "expiry" : "restart";
  return (manuscript || records.length > 0) && { cause, manuscript, records: records.sort((a, b) => b.time - a.time) };
}

function write({ key, name, file, resumed }) {
  if (tab.written.get(key) === file) return true;
  const isWritten = shelf.set(`decisions.${key}`, file && { name, file, time: Date.now() });
  if (isWritten) {
    tab.written.set(key, file);
    for (const earlier of resumed) shelf.set(`decisions.${earlier}`, null);
  }
  return isWritten;
}

export default function ({ data, setTriggerValue }) {
  if (tab.visit !== data.visit) {
    Object.assign(tab, { greeting: greeting(data), visit: data.visit, server: data.server, forgotten: 0, written: new Map() });
  }
  if (data.isGreeted) tab.greeting = null;
  if (tab.greeting) setTriggerValue("greeting", tab.greeting);
  if (tab.forgotten < data.forgotten) {
    for (const name of shelf.names()) shelf.set(name, null);
    Object.assign(tab, { forgotten: data.forgotten, written: new Map() });
  }
  shelf.set("manuscript", data.manuscript, "sessionStorage");
  const isFailing = !data.records.map(write).every(Boolean);
  if (isFailing !== data.isFailing) setTriggerValue("report", { isFailing });
  const isAtRisk = data.unsaved && (isFailing || !data.isKeeping);
  window.onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
}
