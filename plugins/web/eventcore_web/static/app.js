// Keeps a page up to date, sends its forms, and runs the inputs that grow or switch.
"use strict";

const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const LONGEST_SILENCE = 20_000; // The server sends a pulse every 8 seconds.
const LONGEST_BREAK = 4_000;
const TEXTS = document.getElementById("texts").dataset; // In the page's language.
const unsent = new Set(); // The inputs that somebody has changed since a form was last taken.
let stream = null;
let patience = null;
let sending = false;
let wantedAddress = null;
let rowsAdded = 0;

// What tells a node from its neighbours, so that a choice stays with its value as others come and go.
const keyOf = (node) => node.id || node.dataset?.key || (node.nodeName === "OPTION" && `=${node.value}`) || "";

// Make `old` look like `next`. Nodes that stay keep their focus and what was typed into them.
function morph(old, next) {
  if (old.nodeName !== next.nodeName || keyOf(old) !== keyOf(next)) return old.replaceWith(next);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.matches("[data-keep]")) return;
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.matches("[data-tick]:not(:disabled)")) old.checked = next.hasAttribute("checked");
  const wanted = [...next.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...old.children]) if (keyOf(child) && !keys.has(keyOf(child))) child.remove();
  const byKey = new Map([...old.children].map((child) => [keyOf(child), child]));
  let place = old.firstChild;
  for (const node of wanted) {
    const match = keyOf(node) ? byKey.get(keyOf(node)) : place;
    byKey.delete(keyOf(node));
    if (match?.parentNode !== old || keyOf(match) !== keyOf(node)) {
      old.insertBefore(node, place);
      continue;
    }
    while (place !== match && place) place = drop(place);
    place = match.nextSibling;
    morph(match, node);
  }
  while (place) place = drop(place);
}

function drop(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}

function show(page) {
  // Another tab has switched the language, and inputs that are kept would stay in the old one.
  if (page.documentElement.lang !== document.documentElement.lang) return location.reload();
  document.title = page.title;
  // What was typed for a player on a shared screen must go with that player's secrets.
  const edited = sending || hasSecrets() ? [] : [...document.querySelectorAll("[data-edited]")];
  morph(document.getElementById("page"), page.getElementById("page"));
  const lost = edited.filter((part) => !part.isConnected);
  if (lost.length) tell([TEXTS.overtaken, ...lost.map(questionAndEntry)].join("\n"));
  showChosenParts();
  if (document.activeElement === document.body) {
    document.querySelector("[autofocus]")?.focus({ preventScroll: true });
  }
}

function questionAndEntry(part) {
  const typed = [...part.querySelectorAll("textarea, input[type=number], input:not([type])")];
  const chosen = [...part.querySelectorAll(":checked:not([name^=now-])")];
  const entries = [...typed.map((it) => it.value), ...chosen.map((it) => (it.labels?.[0] ?? it).textContent)];
  const entry = entries.map((it) => it.trim().replaceAll("\n", ", ")).filter(Boolean).join(", ");
  return `${part.querySelector("legend, label > span").textContent} ${entry}`;
}

function tell(message) {
  const notice = document.getElementById("notice");
  notice.querySelector("p").textContent = message;
  notice.hidden = !message;
}

// The page's own address, asked for as a stream, sends the page again whenever it changes.
// A hidden tab does not listen, because a browser opens only six connections to a server.
function listen() {
  stopListening();
  if (document.hidden || !("live" in document.body.dataset)) return;
  const source = (stream = new EventSource(location.href));
  const heard = () => {
    document.getElementById("offline").hidden = true;
    expectWordWithin(LONGEST_SILENCE);
  };
  expectWordWithin(LONGEST_SILENCE);
  source.addEventListener("pulse", heard);
  source.addEventListener("refused", () => location.reload());
  source.onmessage = (event) => {
    heard();
    show(parse(JSON.parse(event.data)));
  };
  source.onerror = async () => {
    const wasRefused = source.readyState === EventSource.CLOSED;
    // The server ends every stream now and then, so only a longer break is news.
    expectWordWithin(LONGEST_BREAK);
    // An EventSource does not tell why it was refused. The link may have been replaced.
    const response = wasRefused && (await fetch(location.href, { method: "HEAD" }).catch(() => null));
    if (response?.status === 403) location.reload();
  };
}

// A connection that dies without a word, as Wi-Fi does, raises no error.
function expectWordWithin(milliseconds) {
  if (milliseconds === LONGEST_BREAK && patience?.isShort) return;
  clearTimeout(patience?.timer);
  const timer = setTimeout(() => {
    document.getElementById("offline").hidden = false;
    listen();
  }, milliseconds);
  patience = { timer, isShort: milliseconds === LONGEST_BREAK };
}

function stopListening() {
  stream?.close();
  clearTimeout(patience?.timer);
  patience = null;
}

function tellWhyNot(page, response) {
  const reasons = [...page.querySelectorAll("#problem p")].map((it) => it.textContent);
  tell(reasons.join(" ") || response.statusText);
}

// A page with secrets on a shared screen leaves no entry for the Back button.
const hasSecrets = () => "secret" in document.getElementById("page").dataset;
const goTo = (address) => (hasSecrets() ? location.replace(address) : location.assign(address));

// A browser refuses to send a file that was saved again after it was chosen.
async function dropChangedFile(form) {
  for (const input of form.querySelectorAll("input[type=file]:enabled")) {
    for (const file of input.files) {
      if (await file.slice(0, 1).arrayBuffer().catch(() => null)) continue;
      input.value = "";
      input.focus();
      return file.name;
    }
  }
}

// A refused form stays as it was filled in, with the reason above it.
async function send(form, button) {
  const hasFiles = form.enctype === "multipart/form-data";
  const data = new FormData(form, button);
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  sending = true;
  stopListening();
  document.body.setAttribute("aria-busy", "true");
  try {
    const changed = await dropChangedFile(form);
    if (changed) return tell(TEXTS.changed.replace("%s", () => changed));
    const response = await fetch(address, {
      method: "POST",
      body: hasFiles ? data : new URLSearchParams(data),
      signal: hasFiles ? null : AbortSignal.timeout(LONGEST_SILENCE),
    });
    const page = parse(await response.text());
    if (!response.ok) {
      tellWhyNot(page, response);
    } else if (response.url === location.href.split("#")[0]) {
      unsent.clear();
      tell("");
      show(page);
    } else {
      goTo(response.url);
    }
  } catch {
    tell(TEXTS.unreached);
  } finally {
    sending = false;
    document.body.removeAttribute("aria-busy");
    listen();
  }
}

async function sendQuietly(form) {
  const body = new URLSearchParams(new FormData(form));
  return (await fetch(form.action, { method: "POST", body }).catch(() => null))?.ok;
}

// Ticks do not wait for each other. The stream brings the page that has them.
async function sendTick(box) {
  const { form, checked } = box;
  if (await sendQuietly(form)) return;
  box.checked = !checked;
  tell(TEXTS.lost);
}

// The server sets the cookie, since Safari keeps one from a script for only a week.
async function sendLanguage(form) {
  if ([...unsent].some((it) => it.isConnected) && !confirm(TEXTS.emptied)) return form.reset();
  if (await sendQuietly(form)) return location.reload();
  form.reset();
  tell(TEXTS.lost);
}

// The inputs inside [data-redraws] go into the address, and the page is drawn again for them.
async function redrawFor(part) {
  const names = new Set([...part.querySelectorAll("[name]")].map((it) => it.name));
  const values = [...new FormData(part.closest("form"))].filter(([name]) => names.has(name));
  const address = (wantedAddress = `?${new URLSearchParams(values)}`);
  const response = await fetch(address).catch(() => null);
  const page = response && parse(await response.text());
  if (!page || address !== wantedAddress) return;
  if (!response.ok) return tellWhyNot(page, response);
  history.replaceState(null, "", address);
  if (sending) return;
  tell("");
  show(page);
  listen();
}

// <fieldset data-for="name" data-when="value"> counts only while that input has that value.
function showChosenParts() {
  for (const part of document.querySelectorAll("fieldset[data-for]")) {
    const chosen = [...part.form.querySelectorAll(`[name="${CSS.escape(part.dataset.for)}"]`)]
      .filter((input) => input.checked || input.nodeName === "SELECT")
      .some((input) => input.value === part.dataset.when);
    part.hidden = part.disabled = !chosen;
  }
}

function addRow(button) {
  const template = button.previousElementSibling;
  const key = `${template.dataset.name}.new`;
  rowsAdded += 1;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll(key, key + rowsAdded));
  const row = template.previousElementSibling;
  row.querySelector("input").value = `new${rowsAdded}`;
  showChosenParts();
  row.querySelector("input:not([type=hidden]), select, textarea")?.focus();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  event.preventDefault();
  if (form.method !== "post") goTo(`?${new URLSearchParams(new FormData(form))}`);
  else if (sending) tell(TEXTS.sending);
  else if (!question || confirm(question)) send(form, event.submitter);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && hasSecrets() && !link.hash && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    goTo(link.href);
  }
  const button = event.target.closest("button");
  if (!button) return;
  if (button.matches("[data-add]")) addRow(button);
  else if (button.matches("[data-remove]")) button.closest(".row").remove();
  else if (button.matches("[data-dismiss]")) tell("");
  else if (button.matches("[data-copy]")) {
    button.parentElement.querySelector("input").select();
    // navigator.clipboard does not exist on a plain http:// address of the local network.
    if (document.execCommand("copy")) tell(TEXTS.copied);
  } else if (event.detail > 1 && button.form?.method === "post") {
    // The first click may have been answered already, and this one would make the next move.
    event.preventDefault();
    setTimeout(tell, 300, TEXTS.double);
  }
});

document.addEventListener("change", (event) => {
  const part = event.target.closest("[data-redraws]");
  showChosenParts();
  if (part) redrawFor(part);
  if (event.target.matches("[data-tick]")) sendTick(event.target);
  if (event.target.matches("#language select")) sendLanguage(event.target.form);
});
document.addEventListener("input", (event) => {
  event.target.closest("[data-keep]")?.setAttribute("data-edited", "");
  if (event.target.closest("main form[method=post]") && !event.target.matches("[data-tick]")) unsent.add(event.target);
});
document.addEventListener("visibilitychange", listen);
window.addEventListener("pageshow", (event) => (event.persisted && hasSecrets() ? location.reload() : listen()));
window.addEventListener("pagehide", () => {
  stopListening();
  // Some browsers keep a picture of the page for Back and Forward.
  if (hasSecrets()) document.getElementById("page").replaceChildren();
});
window.addEventListener("online", listen);
showChosenParts();
