// Photos, folders, videos and recordings, dropped or picked: teach from them, or ask about them.

import { $, button, counted, dialog, dim, form, guarded, h, row, toast } from "./dom.js";
import { headline } from "./stage.js";
import { api, own, state, undo } from "./state.js";
import { reasons } from "./why.js";

const BATCH = 1000; // The most files in one request.
const SHOWN = 40;

async function gather(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise((done, fail) => entry.file(done, fail)) }];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    found.push(...(await Promise.all(some.map(gather))).flat());
  }
  return found;
}

async function upload(verb, items, name) {
  const answers = [];
  for (let start = 0; start < items.length; start += BATCH) {
    const body = new FormData();
    if (name) body.append("name", name);
    for (const { path, file } of items.slice(start, start + BATCH)) body.append("files", file, path);
    answers.push(await api("POST", own(verb), body));
  }
  return answers.flat();
}

function offer(items) {
  if (!items.length) return toast("there are no files in that");
  const box = dialog(`${counted(items.length, "file")} for ${state.subject}`);
  const folders = items.some(({ path }) => path.includes("/"));
  const placeholder = folders ? "Leave empty to use the folders' names" : "What do they show?";
  const name = h("input", { "aria-label": "Name", placeholder, value: $("name").value, list: "names", autofocus: true });
  const working = (text, work) => guarded(async () => {
    box.show(h("p", {}, text), h("progress", { "aria-label": text }));
    await work().catch((error) => {
      choose();
      throw error;
    });
  });

  const teach = working("Learning…", async () => {
    const answers = await upload("teach", items, name.value.trim());
    const taught = answers.flatMap(({ ids }) => Object.entries(ids));
    const skipped = answers.flatMap((answer) => answer.skipped);
    const names = [...new Set(taught.map(([label]) => label))];
    const done = `Learned ${names.length > 1 ? counted(names.length, "name") : names[0]} from ${counted(taught.flatMap(([, ids]) => ids).length, "example")}.`;
    $("name").value = "";
    if (!skipped.length) return (box.close(), toast(done, answers.length === 1 && button("Undo", undo)));
    box.show(h("p", {}, done, ` ${counted(skipped.length, "file")} could not be used:`), h("ul", {}, skipped.slice(0, SHOWN).map((why) => h("li", {}, why))));
  });

  const ask = working("Looking…", async () => {
    const verdicts = await upload("recognize", items.slice(0, SHOWN));
    const line = (verdict) => {
      if (verdict.error) return h("li", {}, verdict.error);
      const [title, detail] = headline(verdict);
      return h("li", {}, row(h("span", { className: "grow" }, verdict.input), h("b", {}, title), dim(verdict.reason === "nothing-taught" ? verdict.message : detail)));
    };
    box.show(h("ul", {}, verdicts.map(line)), verdicts.length === 1 && verdicts[0].best && reasons(verdicts[0]), items.length > SHOWN && dim(`These are the first ${SHOWN}.`));
  });

  const choose = () => box.show(form(teach, name, h("button", { className: "primary" }, "Teach")), row(dim("Or see what tutee makes of them:"), button("What is it?", ask)));
  choose();
  name.focus();
}

const plain = (files) => [...files].map((file) => ({ path: file.name, file }));
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

$("pick").onclick = () => $("files").click();
$("files").onchange = ({ target }) => (offer(plain(target.files)), (target.value = ""));
addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), ($("drop").hidden = false)));
addEventListener("dragleave", (event) => ($("drop").hidden ||= !event.relatedTarget));
addEventListener("drop", guarded(async (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  $("drop").hidden = true;
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  offer(entries.length ? (await Promise.all(entries.map(gather))).flat() : plain(event.dataTransfer.files));
}));
