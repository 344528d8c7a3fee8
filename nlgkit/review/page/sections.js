// The draft's sections, each with the editor's text and its difference from the draft.

import { difference } from "./difference.js";

const fields = (container) => [...container.querySelectorAll("textarea")];

export const draftsIn = (container) => Object.fromEntries(fields(container).map((area) => [area.name, area.defaultValue]));
export const finalsIn = (container) => Object.fromEntries(fields(container).map((area) => [area.name, area.value]));

// `drafts` and `finals` are the sections as they stood. Text that was typed stays, whatever the new draft says.
export function showSections(container, sections, drafts, finals) {
  const typed = new Map(Object.entries(finals).filter(([name, text]) => text !== (drafts[name] ?? "")));
  const gone = [...typed.keys()].filter((name) => !sections.some((section) => section.name === name));
  const all = [...sections, ...gone.map((name) => ({ name, label: name, draft: "", plots: "" }))];
  const waiting = fields(container).filter((area) => !area.parentElement.querySelector(".newer").hidden);
  container.replaceChildren(...all.map(({ name, label, draft, plots }) => {
    const section = document.querySelector("#section").content.firstElementChild.cloneNode(true);
    const area = section.querySelector("textarea"), newer = section.querySelector(".newer");
    section.querySelector("h3").textContent = label || (all.length > 1 ? name : "");
    section.querySelector(".plots").innerHTML = plots;
    Object.assign(area, { name, defaultValue: draft, value: typed.get(name) ?? draft, ariaLabel: label || name });
    const overtaken = draft !== (drafts[name] ?? "") || waiting.some((each) => each.name === name);
    newer.hidden = !(overtaken && area.value !== draft);
    newer.querySelector("button").onclick = () => {
      area.select();
      // As if it were typed, so that Ctrl+Z brings the editor's own text back.
      if (!document.execCommand(draft ? "insertText" : "delete", false, draft)) area.value = draft;
      area.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return section;
  }));
  refreshSections(container);
}

export const refreshSections = (container) => fields(container).forEach(refreshSection);

export function refreshSection(area) {
  const shown = area.parentElement.querySelector(".difference");
  shown.hidden = area.value === area.defaultValue;
  shown.replaceChildren(...(shown.hidden ? [] : difference(area.defaultValue, area.value)));
  if (shown.hidden) area.parentElement.querySelector(".newer").hidden = true;
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + 2}px`;
}
