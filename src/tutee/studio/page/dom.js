// Building elements. Text only ever becomes text nodes, so a name cannot turn into markup.

export const $ = (id) => document.getElementById(id);

export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("aria-") || key === "role" || key === "list") element.setAttribute(key, value);
    else element[key] = value;
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
}

/** Writes only what changed, so that a screen reader and the layout are left in peace at camera rate. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const row = (...children) => h("div", { className: "row" }, ...children);
export const dim = (text) => h("p", { className: "dim" }, text);
export const button = (text, onclick, className = "") => h("button", { type: "button", onclick, className }, text);
export const options = (values) => values.map((value) => h("option", { value }, value));
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?!…]$/.test(text) ? "" : ".");

export function form(submit, ...children) {
  return h("form", { className: "row", onsubmit: (event) => (event.preventDefault(), submit()) }, ...children);
}

/** A modal dialog. `show` replaces its content. */
export function dialog(title) {
  const body = h("div");
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, body);
  const close = () => box.close();
  const head = row(h("h2", { className: "grow" }, title), button("Close", close, "quiet"));
  const problem = h("p", { role: "alert" });
  const show = (...children) => {
    fill(body, head, problem, ...children);
    if (box.open && !box.contains(document.activeElement)) (box.querySelector("[autofocus]") ?? head.lastChild).focus();
  };
  box.addEventListener("click", (event) => event.target === box && close());
  show();
  document.body.append(box);
  box.showModal();
  return { show, close };
}

let fading;

export function toast(text, action) {
  fill($("toast"), h("span", {}, sentence(text)), action);
  clearTimeout(fading);
  fading = setTimeout(() => fill($("toast")), 7000);
}

export function complain(text) {
  const inDialog = [...document.querySelectorAll("dialog[open] [role=alert]")].pop();
  if (inDialog) inDialog.textContent = sentence(text);
  else toast(text);
}

/** For a handler: a refusal is shown, and not thrown. */
export const guarded = (work) => async (...given) => {
  try {
    return await work(...given);
  } catch (error) {
    complain(error.message);
  }
};
