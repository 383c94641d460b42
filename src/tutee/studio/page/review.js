// Examples that look wrong, and names that are easily confused.

import { $, button, dialog, dim, guarded, h, percent, row } from "./dom.js";
import { api, change, own, thumb } from "./state.js";

$("open-review").onclick = guarded(async () => {
  const box = dialog("Check examples");
  const then = (path, body) => guarded(async () => (await change(own(path), body), load()));

  const suspect = ({ ids, label, looks_like, discounted }) => h("li", {}, row(
    thumb(ids[0], `Example ${ids[0]}`),
    h("span", { className: "grow" }, "Taught as ", h("b", {}, label), ", but looks like ", h("b", {}, looks_like), discounted && dim("Left out of answers for now")),
    button("Move", then("move", { ids, name: looks_like })), button("Keep", then("vouch", { ids })), button("Forget", then("forget", { ids }), "danger"),
  ));

  const pair = ([first, second, share]) => h("li", {}, row(
    h("span", { className: "grow" }, h("b", {}, first), " and ", h("b", {}, second), dim(`Mixed up ${percent(share)} of the time. Show how they differ, or merge them.`)),
    button("Merge", then("rename", { old: second, new: first })),
  ));

  async function load() {
    box.show(h("p", {}, "Trying each example against the others…"), h("progress", { "aria-label": "Checking" }));
    const { suspects, confusions } = await api("GET", own("review"));
    box.show(
      h("h3", {}, "Suspicious examples"), suspects.length ? h("ul", {}, suspects.map(suspect)) : dim("None."),
      h("h3", {}, "Easily confused"), confusions.length ? h("ul", {}, confusions.map(pair)) : dim("None. This can be judged once a name has been taught twice."),
    );
  }

  await load();
});
