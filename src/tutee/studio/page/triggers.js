// What a name sets off: editing it, and performing phrases and sounds. The server calls the URLs.

import { button, fill, form, guarded, h, options, row } from "./dom.js";
import { api, on, own } from "./state.js";
import { sound, SOUNDS, speak } from "./voice.js";

const WHEN = { began: "When it appears", ended: "When it goes" };
const ACTIONS = { say: "say", sound: "play", get: "call the URL", post: "post to the URL" };

const select = (label, choices) => h("select", { "aria-label": label }, Object.entries(choices).map(([value, text]) => h("option", { value }, text)));

export async function triggerEditor(label) {
  const list = h("ul");
  const save = async (trigger) => (await api("PUT", own("triggers"), trigger), load());

  function line(trigger) {
    const armed = h("input", { type: "checkbox", checked: trigger.armed, onchange: guarded(() => api("PUT", own("triggers"), { ...trigger, armed: armed.checked })) });
    const remove = guarded(async () => (await api("DELETE", own(`triggers/${trigger.id}`)), load()));
    const text = h("span", { className: "grow" }, `${WHEN[trigger.when]}, ${ACTIONS[trigger.action]} `, h("b", {}, trigger.value));
    return h("li", {}, row(h("label", { className: "row grow" }, armed, text), button("Remove", remove, "quiet")));
  }

  async function load() {
    fill(list, (await api("GET", own("triggers"))).filter((trigger) => trigger.label === label).map(line));
  }

  const [when, action] = [select("When", WHEN), select("What", ACTIONS)];
  const text = h("input", { "aria-label": "Phrase or URL", maxLength: 2000 });
  const tune = h("select", { "aria-label": "Sound", onchange: () => sound(tune.value) }, options(Object.keys(SOUNDS)));
  action.onchange = () => {
    [tune.hidden, text.hidden, text.required] = [action.value !== "sound", action.value === "sound", action.value !== "sound"];
    text.placeholder = action.value === "say" ? "Hello!" : "http://…";
  };
  action.onchange();
  const add = guarded(async () => {
    await save({ label, when: when.value, action: action.value, value: (text.hidden ? tune : text).value.trim(), armed: true });
    text.value = "";
  });
  await load();
  return [list, form(add, when, action, text, tune, h("button", {}, "Add"))];
}

on("trigger", ({ action, value, aloud }) => aloud && (action === "say" ? speak : sound)(value));
