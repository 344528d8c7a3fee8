import { difference } from "./difference.js";
import { draftsIn, finalsIn, refreshSection, refreshSections, showSections } from "./sections.js";
import { correctionsIn, markCell, showSheet, stepInColumn } from "./sheet.js";

const $ = (selector) => document.querySelector(selector);
const [sheet, sections, list] = ["#sheet", "#sections", "#documents"].map($);
const IDLE_SECONDS = 60;

let documents = [];
// The open document: its position, its revision, the corrections behind its draft, and its state when last saved.
let open = null;
let busy = false, seconds = 0, lastActive = performance.now();

class Refusal extends Error {}

async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, post).catch(() => {
    throw new Refusal("nlgkit review is not answering, so nothing was saved. Your text is still here: start it again, then retry.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: `The server failed (${response.status}). See its terminal.` }));
  throw Object.assign(new Refusal(answer.error), { saved: answer.saved });
}

function say(text, bad = false) {
  Object.assign($("#message"), { textContent: text, hidden: !text, className: bad ? "bad" : "" });
}

// One action at a time. Typing is held up meanwhile, so that an answer never replaces newer text.
async function act(action) {
  if (busy) return;
  const fields = [...document.querySelectorAll("main textarea, main input:not([readonly])")];
  busy = true;
  document.body.ariaBusy = "true";
  for (const field of fields) field.readOnly = true;
  say("");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message, true);
  } finally {
    for (const field of fields) field.readOnly = false;
    busy = false;
    showStatus();
    document.body.ariaBusy = "false";
  }
}

const state = () => JSON.stringify([correctionsIn(sheet), finalsIn(sections), $("#reason").value]);
const unsaved = () => open && state() !== open.state;
const stale = () => JSON.stringify(correctionsIn(sheet)) !== JSON.stringify(open.corrections);
const address = () => `/documents/${documents[open.index].key}`;

function showStatus() {
  if (!open) return;
  documents.forEach(({ id, approved }, index) => {
    const text = `${approved ? "✓" : approved === false ? "✎" : "·"} ${id}`;
    if (list.options[index].text !== text) list.options[index].text = text;
  });
  list.selectedIndex = open.index;
  const { approved } = documents[open.index], count = documents.filter((each) => each.approved).length;
  const own = unsaved() ? "Not saved" : approved ? "Approved" : open.revision ? "Saved" : "Draft";
  $("#status").textContent = `${own} · ${open.index + 1} of ${documents.length} · ${count} approved`;
  $("#previous").disabled = open.index === 0;
  $("#next").disabled = open.index === documents.length - 1;
}

function showDraft(draft, drafts, finals) {
  $("#heading").textContent = draft.heading;
  showSections(sections, draft.sections, drafts, finals);
  say(draft.warnings.join("\n"), true);
}

async function show(index) {
  const found = await (await ask(`/documents/${documents[index].key}`)).json(), { saved } = found;
  showSheet(sheet, found.sheet, saved?.corrections ?? {});
  sections.replaceChildren();
  // A save keeps the draft that it was edited from, even if the pipeline would now write another.
  for (const section of saved ? found.sections : []) section.draft = saved.draft[section.name] ?? "";
  for (const [name, draft] of Object.entries(saved?.draft ?? {})) {
    if (!found.sections.some((each) => each.name === name)) found.sections.push({ name, label: name, draft, plots: "" });
  }
  showDraft(found, saved?.draft ?? {}, saved?.final ?? {});
  $("#reason").value = saved?.reason ?? "";
  $("#conflict").hidden = true;
  documents[index].approved = saved?.approved;
  open = { index, revision: saved?.revision ?? 0, corrections: correctionsIn(sheet), state: state() };
  seconds = 0;
  history.replaceState(null, "", `#${documents[index].key}`);
  document.title = `${documents[index].id} · Review · nlgkit`;
  scrollTo(0, 0);
  sections.querySelector("textarea")?.focus();
}

async function regenerate() {
  const corrections = correctionsIn(sheet), draft = await (await ask(`${address()}/drafts`, corrections)).json();
  showDraft(draft, draftsIn(sections), finalsIn(sections));
  open.corrections = corrections;
}

// Returns whether it was saved.
async function save(approved, revision = open.revision) {
  if (stale()) {
    await regenerate();
    say(`The data was corrected, so the draft is new. Read it, then try again.\n${$("#message").textContent}`.trim());
    return false;
  }
  const texts = { corrections: open.corrections, draft: draftsIn(sections), final: finalsIn(sections) };
  const edit = { ...texts, revision, approved, seconds, editor: $("#editor").value, reason: $("#reason").value };
  try {
    open.revision = (await (await ask(`${address()}/saves`, edit)).json()).revision;
  } catch (error) {
    if (!error.saved) throw error;
    showConflict(error.saved, approved);
    return false;
  }
  open.state = state();
  documents[open.index].approved = approved;
  $("#conflict").hidden = true;
  seconds = 0;
  return true;
}

function showConflict(theirs, approved) {
  const mine = finalsIn(sections), data = JSON.stringify(theirs.corrections) !== JSON.stringify(open.corrections);
  const lines = Object.keys({ ...mine, ...theirs.final }).filter((name) => mine[name] !== theirs.final[name]).map((name) => {
    const line = document.createElement("p");
    line.append(`${name}: `, ...difference(mine[name] ?? "", theirs.final[name] ?? ""));
    return line;
  });
  $("#conflict p").textContent = `Not saved: ${theirs.editor} saved this text elsewhere since you opened it`
    + `${data ? ", with other data" : ""}. ${lines.length ? "From yours to theirs:" : "The words are the same."}`;
  $(".theirs").replaceChildren(...lines);
  $("#take-theirs").onclick = () => act(() => show(open.index));
  $("#keep-mine").onclick = () => act(() => save(approved, theirs.revision));
  $("#conflict").hidden = false;
}

async function go(index) {
  if (documents[index] && (!unsaved() || (await save(false)))) await show(index);
}

async function approve() {
  if (!(await save(true))) return;
  const waiting = documents.flatMap((each, index) => (each.approved ? [] : [index]));
  if (waiting.length) await show(waiting.find((index) => index > open.index) ?? waiting[0]);
  else say("Every text is approved. Export them, or close this page.");
}

async function download(name) {
  if (unsaved()) throw new Refusal("This text has changes that are not saved. Approve or save it first.");
  const href = URL.createObjectURL(await (await ask(`/${name}`)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

const actions = {
  previous: () => go(open.index - 1),
  next: () => go(open.index + 1),
  // Saving an approved text that has not changed must not withdraw the approval.
  save: () => save(!unsaved() && Boolean(documents[open.index].approved)),
  approve,
  regenerate,
  "export-txt": () => download("approved.txt"),
  "export-jsonl": () => download("approved.jsonl"),
};
for (const [id, action] of Object.entries(actions)) $(`#${id}`).onclick = () => open && act(action);
list.onchange = () => act(() => go(list.selectedIndex));

const KEYS = { "Ctrl+s": "save", "Ctrl+Enter": "approve", "Alt+ArrowUp": "previous", "Alt+ArrowDown": "next" };
const CELL_STEPS = { ArrowUp: -1, ArrowDown: 1 };

addEventListener("keydown", (event) => {
  const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.altKey ? "Alt+" : "") + name;
  const inCell = event.target.dataset?.place, action = KEYS[key] ?? (inCell && key === "Enter" && "regenerate");
  if (action || (inCell && key in CELL_STEPS)) event.preventDefault();
  // A key that is held down must not approve texts unread.
  if (action && open && !(event.repeat && action === "approve")) act(actions[action]);
  else if (inCell && key in CELL_STEPS) stepInColumn(sheet, event.target, CELL_STEPS[key]);
});

addEventListener("input", ({ target }) => {
  if (target === list) return;
  if (target.dataset.place) markCell(target);
  if (target.matches("textarea")) refreshSection(target);
  showStatus();
});

// Time counts from one touch of the page to the next, so that a break is not editing.
for (const type of ["keydown", "pointerdown", "pointermove", "wheel"]) {
  addEventListener(type, () => {
    seconds += Math.min((performance.now() - lastActive) / 1000, IDLE_SECONDS);
    lastActive = performance.now();
  }, { capture: true, passive: true });
}

addEventListener("resize", () => refreshSections(sections));
addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());

act(async () => {
  const contents = await (await ask("/documents")).json();
  documents = contents.documents;
  $("#editor").value = contents.editor;
  for (const { id } of documents) list.add(new Option(id));
  const wanted = [(each) => `#${each.key}` === location.hash, (each) => !each.approved, () => true];
  await show(wanted.map((test) => documents.findIndex(test)).find((index) => index >= 0));
});
