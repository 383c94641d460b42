// Why tutee gave an answer.

import { $, dim, fill, h, percent, row } from "./dom.js";
import { on, state, thumb } from "./state.js";

const MATCHERS = { embedding: "Its look", colour: "Its colours", local: "Its details", shape: "Its size", nearest: "The nearest poses", ridge: "The overall pattern" };
const PAUSE = 700; // Milliseconds between updates, so that it can be read.
let shown = 0;

export function reasons(verdict) {
  if (!verdict.evidence.length) return dim(`${verdict.best} is built in: no example stands behind it.`);
  return [
    h("p", {}, "Closest examples of ", h("b", {}, verdict.best)),
    row(verdict.evidence.map(({ id }) => thumb(id, `Example ${id}`))),
    h("div", {}, Object.entries(verdict.members).map(([name, [label, share]]) => h("p", {}, `${MATCHERS[name] ?? name}: `, h("b", {}, label), ` (${percent(share)})`))),
    dim(`Strangeness ${verdict.strangeness.toFixed(1)}. Above 1, it says that it does not know.`),
  ];
}

on("painted", (verdict) => {
  $("why").hidden = !state.labels.length || !$("notice").hidden;
  if (!$("why").open || performance.now() - shown < PAUSE) return;
  shown = performance.now();
  fill($("reasons"), verdict?.best ? reasons(verdict) : dim("Show it something."));
});
