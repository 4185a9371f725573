// Keeps the preview of an order current, and what was typed safe from a reload.

import { send } from "./forms.js";
import { request, showTrouble, swap } from "./regions.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("order-form"));
const preview = /** @type {HTMLElement} */ (document.getElementById("preview"));
const action = form.getAttribute("action") ?? "";
const storageKey = `order-form ${action}`;
const typingPause = 250;

/** @type {number | undefined} */
let timer;
let previewing = new AbortController();
let goodPages = [...preview.querySelectorAll("img")];

function stopPreview() {
  clearTimeout(timer);
  previewing.abort();
  preview.ariaBusy = null;
}

async function showPreview() {
  stopPreview();
  previewing = new AbortController();
  const { signal } = previewing;
  preview.ariaBusy = "true";
  const answer = await request(action, { method: "POST", body: new FormData(form), signal });
  if (signal.aborted) return;
  preview.ariaBusy = null;
  if (!answer?.page) return;
  showTrouble("");
  swap(answer.page);
}

/** The last good pages stay, dimmed, while a number is half typed. */
function keepPages() {
  if (!preview.classList.contains("outdated")) {
    goodPages = [...preview.querySelectorAll("img")];
  } else if (goodPages.length > 0) {
    preview.replaceChildren(...goodPages);
  }
}

/** Marks each field that has an error, and unfolds any that has a note. */
function markFields() {
  for (const notes of form.querySelectorAll(".notes")) {
    const field = document.getElementById(notes.id.replace("notes-", "option-"));
    if (field) field.ariaInvalid = notes.querySelector(".error") ? "true" : null;
    if (notes.childElementCount > 0) notes.closest("details")?.setAttribute("open", "");
  }
}

function textFields() {
  return /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input:not([type=file]), select, textarea"));
}

/** @param {HTMLInputElement} field */
function keyOf(field) {
  return field.type === "checkbox" ? `${field.name}=${field.value}` : field.name;
}

/** The seed is left out, since it would foretell the cards. */
function remember() {
  const typed = [...textFields()].filter((field) => field.name !== "seed");
  const values = typed.map((field) => [keyOf(field), field.type === "checkbox" ? field.checked : field.value]);
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(Object.fromEntries(values)));
  } catch {
    // A pasted pack can be more than a browser stores. It stays in the form all the same.
  }
}

function restore() {
  /** @type {Record<string, string | boolean> | null} */
  const values = JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
  if (!values) return;
  for (const field of textFields()) {
    const value = values[keyOf(field)];
    if (typeof value === "boolean") field.checked = value;
    if (typeof value === "string") field.value = value;
    if (value && field.matches(".paste *")) field.closest("details")?.setAttribute("open", "");
  }
  showPreview();
}

function showRemoveButtons() {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-clears]"))) {
    button.hidden = fileFieldOf(button).value === "";
  }
}

/** @param {HTMLElement} button */
function fileFieldOf(button) {
  return /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.clears ?? ""));
}

function changed() {
  showRemoveButtons();
  remember();
  clearTimeout(timer);
  timer = setTimeout(showPreview, typingPause);
}

/** @param {SubmitEvent} event */
async function submitted(event) {
  event.preventDefault();
  const intent = event.submitter?.getAttribute("value");
  if (intent === "preview") return showPreview();
  stopPreview();
  const answer = await send(form, event.submitter);
  if (answer?.response.ok && intent === "place") sessionStorage.removeItem(storageKey);
  if (answer && !answer.response.ok) {
    const invalid = /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid=true]"));
    (invalid ?? document.getElementById("verdict"))?.focus();
  }
}

function offerEnlarging() {
  const button = /** @type {HTMLElement} */ (document.getElementById("enlarge"));
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("enlarged"));
  const [close, pages] = dialog.children;
  button.hidden = false;
  button.addEventListener("click", () => {
    pages.replaceChildren(...goodPages.map((page) => page.cloneNode()));
    dialog.showModal();
  });
  close.addEventListener("click", () => dialog.close());
}

form.addEventListener("input", changed);
form.addEventListener("submit", submitted);
form.addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("[data-clears]");
  if (!(button instanceof HTMLElement)) return;
  fileFieldOf(button).value = "";
  fileFieldOf(button).focus();
  changed();
});
document.addEventListener("regions-swapped", markFields);
document.addEventListener("regions-swapped", keepPages);
offerEnlarging();
restore();
