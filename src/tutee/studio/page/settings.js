// The header: teacher, undo, memories, settings and the participant view.

import { $, button, counted, dialog, dim, fill, form, guarded, h, options, row, toast } from "./dom.js";
import { api, change, on, refresh, state, undo } from "./state.js";

const set = guarded((settings) => api("PATCH", "state", settings));
const check = (text, checked, changed) => h("label", { className: "row" }, h("input", { type: "checkbox", checked, onchange: ({ target }) => changed(target.checked) }), text);

on("state", () => {
  const { robot } = state;
  $("memory-name").textContent = robot.memory;
  if (document.activeElement !== $("teacher")) $("teacher").value = robot.teacher ?? "";
  fill($("teachers"), options(Object.keys(robot.teachers)));
  Object.assign($("undo"), { disabled: !robot.undo, title: robot.undo ?? "" });
  $("lamp-journal").hidden = !robot.journal;
});

$("teacher").onchange = ({ target }) => set({ teacher: target.value.trim() || null });
$("undo").onclick = undo;

$("open-settings").onclick = async () => {
  await refresh();
  const { robot } = state;
  const box = dialog("Settings");
  const dial = h("input", { type: "range", className: "grow", min: 0, max: 2, step: 0.1, "aria-label": "Curiosity", onchange: () => set({ curiosity: +dial.value }) });
  dial.value = robot.curiosity;
  const forget = (name) => guarded(async () => (await change("teachers/forget", { name }), box.close()));
  const teacher = ([name, count]) => h("li", {}, row(h("span", { className: "grow" }, name), dim(counted(count, "example")), button("Forget", forget(name), "danger")));
  const purge = () => box.show(
    h("p", {}, "Everything forgotten is erased, and nothing so far can be undone afterwards."),
    row(button("Erase for good", guarded(async () => (toast((await api("POST", "purge")).done), box.close())), "danger"), button("Cancel", box.close)),
  );
  box.show(
    h("h3", {}, "Curiosity"), row(dim("Names everything"), dial, dim("Quick to call things new")),
    check("Let tutee ask questions", robot.asking !== "never", (asks) => set({ asking: asks ? "margin" : "never" })),
    check("Speak the replies", !localStorage.silent, (speaks) => (localStorage.silent = speaks ? "" : "yes")),
    h("h3", {}, "Privacy"), h("ul", {}, Object.entries(robot.teachers).map(teacher)),
    row(h("p", { className: "dim grow" }, "What is forgotten stays in the file, so that it can be undone."), button("Erase the forgotten…", purge)),
  );
};

$("open-memories").onclick = () => {
  const { robot } = state;
  const box = dialog("Memories");
  const then = (path, body) => guarded(async () => (toast((await api("POST", path, body())).done), box.close()));
  const name = h("input", { "aria-label": "Name of the new memory", placeholder: "A new memory", required: true });
  const create = (duplicate) => then("memories", () => ({ name: name.value, duplicate }));
  const memory = (one) => h("li", {}, row(h("b", { className: "grow" }, one), one === robot.memory ? dim("In use") : button("Switch", then("memories/switch", () => ({ name: one })))));
  const file = h("input", { type: "file", accept: ".zip", hidden: true });
  file.onchange = guarded(async () => {
    const body = new FormData();
    body.append("file", file.files[0]);
    file.value = "";
    await change("import", body);
    box.close();
  });
  box.show(
    dim("Each memory is one file, saved as you go."), h("ul", {}, robot.memories.map(memory)),
    form(create(false), name, h("button", {}, "Create"), button("Copy this one", create(true))),
    h("h3", {}, "Take it elsewhere"),
    row(h("a", { className: "button", href: "api/export", download: "" }, "Export"), button("Import…", () => file.click()), file),
  );
};

function plain(wanted) {
  document.body.classList.toggle("plain", wanted);
  history.replaceState(null, "", wanted ? "#participant" : location.pathname);
}

$("plain").onclick = () => (plain(true), $("sentence").focus(), document.documentElement.requestFullscreen?.().catch(() => {}));
$("leave-plain").onclick = () => (plain(false), $("plain").focus(), document.fullscreenElement && document.exitFullscreen());
plain(location.hash === "#participant");
