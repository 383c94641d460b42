// One name: its examples, renaming, moving, forgetting, and what it sets off.

import { button, counted, dialog, fill, form, guarded, h, row } from "./dom.js";
import { api, change, own, state, thumb } from "./state.js";
import { triggerEditor } from "./triggers.js";

const PAGE = 60;

export const openLabel = guarded(async (label) => {
  const box = dialog(label.name);
  const finish = (path, body) => guarded(async () => (await change(own(path), body()), box.close()));
  const chosen = new Set();
  const grid = h("div", { className: "grid" });
  const more = button("Show more", guarded(load), "quiet");

  const name = h("input", { "aria-label": "New name", value: label.name, list: "names", required: true });
  const rename = h("button", {}, "Rename");
  name.oninput = () => {
    const taken = state.labels.some((other) => other.name !== label.name && other.name.toLowerCase() === name.value.trim().toLowerCase());
    rename.textContent = taken ? "Merge" : "Rename";
  };

  const target = h("input", { "aria-label": "Move to", placeholder: "Move them to…", list: "names", required: true });
  const count = h("span");
  const selection = form(
    finish("move", () => ({ ids: [...chosen], name: target.value })),
    count, target, h("button", {}, "Move"), button("Forget these", finish("forget", () => ({ ids: [...chosen] })), "danger"),
  );
  selection.hidden = true;

  function example({ id, teacher }) {
    const tile = button(thumb(id, `Example ${id}${teacher ? `, from ${teacher}` : ""}`), () => {
      if (!chosen.delete(id)) chosen.add(id);
      tile.setAttribute("aria-pressed", chosen.has(id));
      selection.hidden = !chosen.size;
      fill(count, `${chosen.size} chosen`);
    });
    tile.setAttribute("aria-pressed", false);
    tile.title = teacher ?? "";
    return tile;
  }

  async function load() {
    const page = await api("GET", own(`examples?${new URLSearchParams({ label: label.name, start: grid.children.length, count: PAGE })}`));
    grid.append(...page.map(example));
    more.hidden = page.length < PAGE;
  }

  const explaining = state.subject === "activities" && api("GET", own(`explain?${new URLSearchParams({ label: label.name })}`));
  const [triggers, explanation] = await Promise.all([triggerEditor(label.name), explaining, load()]);
  box.show(
    form(finish("rename", () => ({ old: label.name, new: name.value })), name, rename, button("Forget", finish("forget", () => ({ name: label.name })), "danger")),
    explanation && h("div", {}, explanation.sentences.map((text) => h("p", {}, text))),
    row(h("h3", { className: "grow" }, counted(label.count, "example")), h("span", { className: "dim" }, "Choose some to move or forget them")),
    grid, more, selection, h("h3", {}, "Make something happen"), triggers,
  );
});
