export const SCRIPT = `
const byId = (id) => document.getElementById(id);
const { here, post } = document.body.dataset;
const note = byId("note");
let seen = note ? JSON.parse(decodeURIComponent(note.dataset.text)) : "";
if (note) note.value = seen;
let sent = note?.value;
let queue = Promise.resolve();
let timer;
const isUnsaved = () => note?.value !== sent;
const inTurn = (work) => (queue = queue.then(work, work));

async function ask(address, change) {
  const response = await fetch(address, change && { method: "POST", body: JSON.stringify(change) }).catch(() => {
    throw new Error("The review is no longer running.");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

async function save() {
  if (!isUnsaved()) return;
  const text = note.value;
  const status = byId("saved");
  try {
    const stored = await ask(post, { note: text, seen });
    // If more was typed meanwhile, the next save merges again.
    if (stored === text || note.value === text) seen = stored;
    if (stored !== text && note.value === text) note.value = stored;
    sent = stored === text || seen !== stored ? text : note.value;
    status.className = "dim";
    status.textContent = stored === text ? "Saved." : "Saved, below what was written elsewhere meanwhile.";
  } catch (error) {
    status.className = "error";
    status.textContent = "Not saved, so keep a copy. " + error.message;
  }
}

async function send(button) {
  const change = JSON.parse(button.dataset.change);
  try {
    await ask(post, change);
    if ("prefers" in change) {
      history.replaceState(null, "", here + "#revealed");
      return location.reload();
    }
    const fresh = new DOMParser().parseFromString(await ask(here), "text/html");
    const focused = document.activeElement.id;
    for (const part of document.querySelectorAll("[data-live]")) part.replaceChildren(...fresh.getElementById(part.id).childNodes);
    (byId(focused) ?? byId(focused.replace(/1$/, "0")))?.focus();
    byId("alert").textContent = "";
  } catch (error) {
    byId("alert").textContent = "Not saved. " + error.message;
  }
}

note?.addEventListener("input", () => {
  byId("saved").textContent = "Saving...";
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(save), 400);
});
note?.addEventListener("blur", () => inTurn(save));
addEventListener("beforeunload", (event) => {
  if (!isUnsaved()) return;
  inTurn(save);
  event.preventDefault();
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-change]");
  if (button) inTurn(() => send(button));
  const link = event.target.closest("nav a, .links a");
  if (!link || !isUnsaved() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(save).then(() => location.assign(link.href));
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === note) return event.key === "Escape" && note.blur();
  if (event.key === "f" && note) {
    event.preventDefault();
    note.focus();
  }
  if (/^[jkr]$/.test(event.key)) document.querySelector("[aria-keyshortcuts=" + event.key + "]")?.click();
});
const list = byId("cases");
const current = list.querySelector("[aria-current=page]");
if (current) list.scrollTo(current.offsetLeft - 40, current.offsetTop - list.clientHeight / 2);
if (location.hash === "#revealed") byId("revealed")?.focus();
// A reload must show this run, and not whichever is then the worst.
history.replaceState(null, "", here);
`;
