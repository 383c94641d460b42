// Greeting: the decision and whom it means, the buttons that reward it, and how it has got on.

import { $, button, counted, dim, fill, guarded, h, percent, row, say } from "./dom.js";
import { keep, outline, tag } from "./stage.js";
import { api, change, greeting, on } from "./state.js";

const WORDS = { wait: "Waiting", look: "Looking at them", wave: "Waving", handshake: "Offering a hand" };
const [WIDTH, HEIGHT, MARGIN] = [300, 130, 36];
const values = h("div", { id: "values" });
const bars = Object.keys(WORDS).map((action) => {
  const [bar, number] = [h("i"), h("span", { className: "dim" })];
  values.append(h("span", {}, action), h("div", { className: "bar" }, bar), number);
  return { action, bar, number };
});
const dial = h("input", { type: "range", className: "grow", min: -2, max: 1, step: 0.1, "aria-label": "Politeness" });
dial.onchange = guarded(() => api("PATCH", "state", { politeness: +(10 ** dial.value).toPrecision(2) }));

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function plot(curve) {
  const { offers: most, accepted: latest } = curve.at(-1);
  const y = (share) => 8 + (HEIGHT - 8) * (1 - share);
  const points = curve.map(({ offers, accepted }) => [MARGIN + ((WIDTH - MARGIN - 5) * offers) / most, y(accepted)]);
  const rule = (share) => [svg("line", { x1: MARGIN, x2: WIDTH, y1: y(share), y2: y(share) }), svg("text", { x: 0, y: y(share) + 4 }, percent(share))];
  return svg(
    "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT + 20}`, role: "img", "aria-label": `Learning curve: lately ${percent(latest)} of hands are accepted` },
    ...[0, 0.5, 1].flatMap(rule), svg("polyline", { points: points.join(" ") }), svg("circle", { cx: points.at(-1)[0], cy: y(latest), r: 4 }),
    svg("text", { x: WIDTH, y: HEIGHT + 16, "text-anchor": "end" }, counted(most, "offer")),
  );
}

on("state", guarded(async () => {
  $("offer").hidden = $("experience").hidden = !greeting();
  if (!greeting()) return;
  const { offers, accepted, curve, politeness } = await api("GET", "greeting");
  const adjusting = document.activeElement === dial;
  dial.value = Math.log10(politeness);
  fill(
    $("experience"),
    h("h3", {}, "What each is worth now"), values,
    h("h3", {}, `Politeness ${politeness}`), row(dim("Eager"), dial, dim("Reserved")),
    h("h3", {}, "Hands accepted"),
    curve.length ? [plot(curve), dim(`${accepted} of ${offers} in all.`)] : dim("None was offered yet. Walk up to the camera, and say what became of each offer."),
    offers > 0 && button("Forget all of it", guarded(() => change("greeting/forget")), "danger"),
  );
  if (adjusting) dial.focus();
}));

on("greeting", (news) => {
  const { people, decision, offer } = news;
  const detail = decision?.reason ?? (people.length ? `${people.length} in view` : "Nobody is in view.");
  keep({ ...news, subject: "greeting", headline: [WORDS[decision?.action ?? "wait"], detail], label: offer ? "handshake" : null });
});

on("painted", (news) => {
  if (!greeting()) return;
  $("taken").disabled = $("refused").disabled = !news?.offer;
  say($("offer-hint"), news?.offer ? "Was the hand taken? You can also say yes or no." : "It learns from what becomes of each hand that it offers.");
  for (const { id, box: [x1, y1, x2, y2] } of news?.people ?? []) {
    const meant = id === news.decision?.id;
    outline([[x1, y1], [x2, y1], [x2, y2], [x1, y2]], meant ? "#3ddc97" : "#fff8", meant ? 1.6 : 0.7);
    if (meant) tag(news.decision.action, (x1 + x2) / 2, y1, "#3ddc97");
  }
  for (const { action, bar, number } of news?.decision ? bars : []) {
    const value = news.decision.values[action];
    bar.style.setProperty("--share", Math.min(Math.max(value, 0), 1).toFixed(2));
    say(number, value.toFixed(2));
  }
});

for (const [id, accepted] of [["taken", true], ["refused", false]]) $(id).onclick = guarded(() => api("POST", "greeting/answer", { accepted }));
