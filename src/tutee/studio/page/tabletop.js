// Actions and activities: the markers in view, their names, and a timeline of what was done.

import { $, dialog, dim, fill, form, guarded, h, row, say } from "./dom.js";
import { current, outline, tag } from "./stage.js";
import { api, change, on, sense, state } from "./state.js";

const SHOWN = 200; // Steps.
const WIDTH = 2.5; // Rem for a second.
let drawn;

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function timeline({ timeline: steps, start }) {
  const items = steps.slice(-SHOWN).map((step) => [step.text, clock(Math.max(step.start - start, 0)), (step.end - step.start).toFixed(1)]);
  // The last one stays until something new is done, so that it can be read.
  if ((!items.length && !state.lesson) || drawn === (drawn = JSON.stringify(items))) return;
  fill($("timeline"), items.map(([text, time, seconds]) => {
    const item = h("li", {}, text, h("time", {}, time));
    item.style.width = `${WIDTH * seconds}rem`;
    return item;
  }));
  $("timeline").scrollLeft = $("timeline").scrollWidth;
}

on("painted", (verdict) => {
  if (!verdict?.markers) return;
  for (const { id, name, corners } of verdict.markers) {
    const colour = name ? "#3ddc97" : "#ffd166";
    outline(corners, colour);
    tag(name ?? `${id}?`, (corners[0][0] + corners[2][0]) / 2, Math.min(...corners.map(([, y]) => y)), colour);
  }
  timeline(verdict);
  const { skipped = [], next = [] } = verdict.progress ?? {};
  const coming = [skipped.length && `Skipped: ${skipped.join(", ")}.`, next.length && `Next: ${next.join(" or ")}.`].filter(Boolean);
  say($("coming"), coming.join(" ") || (drawn ? "" : "What you do with marked objects appears here."));
});

on("state", () => ($("tabletop").hidden = !sense().performed));

$("open-markers").onclick = guarded(async () => {
  const box = dialog("Markers");
  const named = await api("GET", "markers");
  const unnamed = (current()?.markers ?? []).filter(({ name }) => !name).map(({ id }) => [String(id), ""]);
  const line = ([marker, name]) => {
    const field = h("input", { "aria-label": `Marker ${marker} is on`, placeholder: "What is it on?", value: name, maxLength: 500 });
    const save = guarded(async () => field.value.trim() !== name && (await change("markers", { marker, name: (name = field.value.trim()) })));
    field.onchange = save;
    return h("li", {}, form(save, h("b", {}, marker), field));
  };
  const markers = Object.entries({ ...Object.fromEntries(unnamed), ...named });
  box.show(
    row(h("p", { className: "dim grow" }, "Stick one on each object, where the camera sees it."), h("a", { className: "button", href: "api/markers/sheet", download: "" }, "Print a sheet")),
    markers.length ? h("ul", {}, markers.map(line)) : dim("None is in view. Those that are get listed here, to be named."),
  );
});
