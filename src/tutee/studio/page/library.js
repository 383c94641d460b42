// The subjects, and a card for each name with its live score.

import { $, button, counted, dim, fill, guarded, h, row, toast } from "./dom.js";
import { openLabel } from "./label.js";
import { chooseSubject, greeting, on, request, state, thumb } from "./state.js";

const PAGE = 40;
let cards = new Map();
let most = PAGE;
let tabs;

function card(label) {
  const key = JSON.stringify([state.robot.memory, state.subject, label]);
  if (cards.get(label.name)?.key === key) return cards.get(label.name);
  const bar = h("i");
  const about = [label.kind, counted(label.count, "example")].filter(Boolean).join(" · ");
  const face = button(
    [row(h("span", { className: "grow" }, h("b", {}, label.name), dim(about)), h("span", { className: "cover" }, label.cover.map((id) => thumb(id)))), h("div", { className: "bar" }, bar)],
    () => openLabel(label),
    "card",
  );
  return { key, bar, face, item: h("li", {}, face) };
}

function list() {
  const wanted = $("search").value.trim().toLowerCase();
  const matching = state.labels.filter(({ name }) => name.toLowerCase().includes(wanted));
  const focused = document.activeElement;
  cards = new Map(matching.slice(0, most).map((label) => [label.name, card(label)]));
  const more = matching.length > most && h("li", {}, button(`Show more (${matching.length - most})`, () => ((most += PAGE), list()), "quiet"));
  fill($("labels"), [...cards.values()].map(({ item }) => item), more);
  if (focused.isConnected && focused !== document.activeElement) focused.focus();
}

on("state", () => {
  tabs ??= [...Object.keys(state.robot.subjects), "greeting"].map((name) => $("subjects").appendChild(button(name, () => chooseSubject(name))));
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === state.subject);
  $("empty").hidden = state.labels.length > 0 || greeting();
  $("checks").hidden = state.labels.length < 2;
  $("search").hidden = state.labels.length < 10 && !$("search").value;
  list();
});

on("painted", (verdict) => {
  // A score is among the taught names, so it is scaled down by the chance that this is none of them.
  const familiar = verdict?.best ? verdict.confidence / verdict.scores[verdict.best] : 0;
  for (const [name, { bar, face }] of cards) {
    const share = familiar && Object.hasOwn(verdict.scores, name) ? familiar * verdict.scores[name] : 0;
    bar.style.setProperty("--share", share.toFixed(2));
    face.classList.toggle("chosen", name === verdict?.label);
  }
});

$("search").oninput = list;
$("get-report").onclick = guarded(async () => {
  toast("testing it on examples that are held out…");
  const href = URL.createObjectURL(await (await request("GET", `report?subject=${state.subject}`)).blob());
  h("a", { href, download: `${state.subject}-report.html` }).click();
  toast("the report is in your downloads");
});
