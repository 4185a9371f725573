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

/**
 * Empties a field as it is sent, so that the next ball or card can be typed at once, and
 * puts the text back if it was refused.
 * @param {HTMLInputElement} input
 * @param {HTMLElement | null} submitter
 */
async function sendField(input, submitter) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  if (form.ariaBusy) return;
  const text = input.value;
  const sending = send(form, submitter);
  input.value = "";
  if (!(await sending)?.response.ok && input.value === "") {
    input.value = text;
    input.focus();
    input.select();
  }
}

for (const input of [ball, card]) {
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    // A scanner types wherever the keyboard is, and a printed card number has six digits.
    if (input === ball && /\d{6}/.test(ball.value)) {
      [card.value, ball.value] = [ball.value, ""];
      sendField(card, null);
    } else {
      sendField(input, event.submitter);
    }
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
