// Plays a level without leaving the page. The server knows the rules: this module only
// sends each action in its turn, swaps in the answer, and looks after the keyboard.

import { request, showTrouble, swap } from "./regions.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("game"));

/** Actions that are not yet answered. Each needs the moves that the one before it gives. @type {string[]} */
const waiting = [];

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  const tile = button.closest(".tile");
  // The second click of a double click.
  if (tile && waiting.includes(button.value)) return;
  waiting.push(button.value);
  showWaiting();
  if (waiting.length === 1) sendWaiting();
});

/** Fades the tiles that have been picked, ahead of the answer. */
function showWaiting() {
  for (const button of tileButtons()) button.closest(".tile")?.classList.toggle("leaving", waiting.includes(button.value));
}

async function sendWaiting() {
  // With aria-busy, a screen reader might not say what each move did.
  form.toggleAttribute("data-waiting", true);
  while (waiting.length > 0) {
    const url = addressOfGame();
    url.searchParams.set("do", waiting[0]);
    const page = (await request(url))?.page;
    waiting.splice(0, page ? 1 : waiting.length);
    if (page) show(page);
    showWaiting();
  }
  form.toggleAttribute("data-waiting", false);
  // A reload, a link and a change of language all keep the game.
  history.replaceState(null, "", addressOfGame());
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".account a[lang]"))) {
    const url = addressOfGame();
    url.searchParams.set("language", link.lang);
    link.href = url.href;
  }
}

function addressOfGame() {
  const url = new URL(location.pathname, location.href);
  for (const [name, value] of new FormData(form)) if (value !== "") url.searchParams.set(name, String(value));
  return url;
}

/**
 * Swaps a page in. Among the tiles, the focus follows a hint. If what had it is gone, it stays in the game.
 * @param {Document} page
 */
function show(page) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const [place, list] = [centreOf(focused), focused.closest(".free-tiles")];
  const wasOnTile = list || focused.closest(".tile");
  showTrouble("");
  swap(page);
  const buttons = list ? [...list.querySelectorAll("button")] : tileButtons();
  let next = wasOnTile ? buttons.find((button) => "next" in button.dataset) : undefined;
  if (!focused.isConnected && document.activeElement === document.body) {
    next ??=
      /** @type {HTMLButtonElement | null} */ (form.querySelector(".game-over :is(a, button)")) ??
      nearest(buttons, (to) => Math.hypot(to.x - place.x, to.y - place.y));
  }
  next?.focus({ preventScroll: true });
}

function tileButtons() {
  return [.../** @type {NodeListOf<HTMLButtonElement>} */ (form.querySelectorAll(".tile button"))];
}

/** @param {Element} element */
function centreOf(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {HTMLButtonElement[]} buttons
 * @param {(centre: {x: number, y: number}) => number} distance is Infinity for one that will not do.
 */
function nearest(buttons, distance) {
  const distances = buttons.map((button) => distance(centreOf(button)));
  const least = Math.min(...distances);
  return least < Infinity ? buttons[distances.indexOf(least)] : undefined;
}

/** @type {Record<string, [number, number] | undefined>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Letters act only while the focus is in the game, so that they take no key from a screen reader elsewhere.
form.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const focused = /** @type {HTMLElement} */ (event.target);
  const direction = directions[event.key];
  if (direction && focused.closest(".tile")) {
    event.preventDefault();
    const [from, [right, down]] = [centreOf(focused), direction];
    nearest(tileButtons(), (to) => {
      const [x, y] = [to.x - from.x, to.y - from.y];
      const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
      return ahead > 1 ? ahead + 3 * aside : Infinity;
    })?.focus();
  } else if (/^[a-z]$/i.test(event.key) && !(event.repeat && waiting.length > 0)) {
    const button = form.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
    if (button) form.requestSubmit(/** @type {HTMLButtonElement} */ (button));
  }
});
