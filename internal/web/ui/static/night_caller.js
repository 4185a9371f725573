// The caller's keyboard and scanner.

import { send } from "./forms.js";

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const ball = field("ball");
const card = field("card");

/** The buttons that keys press. No key is a letter of BINGO, which may start a ball. @type {Record<string, string>} */
const buttons = { d: "draw", " ": "draw", u: "undo", a: "award" };

const takesBalls = () => ball.offsetParent !== null;

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target === ball || target === card) {
    const input = /** @type {HTMLInputElement} */ (target);
    if (key === "escape") {
      input.value = "";
      input.blur();
    }
    // No card or ball starts with a shortcut, so these work in a field that is empty or about to be replaced.
    const isSelected = input.selectionStart === 0 && input.selectionEnd === input.value.length;
    if (!isSelected) return;
  } else if (/^\d$/.test(key) || (takesBalls() && /^[bingo]$/.test(key))) {
    // What follows goes to the field too, so the letters of a barcode press nothing.
    const input = takesBalls() ? ball : card;
    input.focus();
    input.select();
    return;
  } else if (key === " " && target.matches("a, button, input")) {
    if (event.repeat) event.preventDefault();
    return;
  }
  if (key === "c") {
    event.preventDefault();
    card.focus();
    card.select();
  } else if (key in buttons) {
    event.preventDefault();
    if (!event.repeat) document.getElementById(buttons[key])?.click();
    if (target === card && takesBalls()) ball.focus();
  }
}

/** What has been entered and not yet answered. Each names the event before it, so they go in turn. */
const entries = /** @type {{input: HTMLInputElement, text: string, submitter: HTMLElement | null}[]} */ ([]);

/** Sends the entries. After a refusal it puts that one back in its field, with those behind it. */
async function sendEntries() {
  while (entries.length > 0) {
    const { input, text, submitter } = entries[0];
    const form = /** @type {HTMLFormElement} */ (input.form);
    if ((await send(form, submitter, { [input.name]: text }))?.response.ok) {
      entries.shift();
      continue;
    }
    for (const field of [ball, card]) {
      const unsent = entries.filter((entry) => entry.input === field).map((entry) => entry.text);
      field.value = [...unsent, field.value].join(" ").trim();
    }
    entries.length = 0;
    input.focus();
    input.select();
  }
}

for (const input of [ball, card]) {
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    // A scanner types wherever the keyboard is, and a printed card number has six digits.
    const isScan = input === ball && /\d{6}/.test(ball.value);
    entries.push({ input: isScan ? card : input, text: input.value, submitter: isScan ? null : event.submitter });
    // The next ball or card can be typed at once.
    input.value = "";
    if (entries.length === 1) sendEntries();
  });
}

document.addEventListener("keydown", pressKey);
// A held Enter would press a button again and again.
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
// The first click of a double click may be answered before the second, which would then draw another ball.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && /** @type {Element} */ (event.target).closest("button")) event.preventDefault();
});
if (takesBalls()) ball.focus({ preventScroll: true });
