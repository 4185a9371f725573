// Keeps the hall's screen awake, and offers to fill it.

const button = /** @type {HTMLButtonElement} */ (document.getElementById("full-screen"));
/** @type {number | undefined} */
let timer;

/** Shows the button for a moment. */
function offerFullScreen() {
  button.hidden = !document.fullscreenEnabled || document.fullscreenElement !== null;
  clearTimeout(timer);
  timer = setTimeout(() => {
    button.hidden = document.activeElement !== button;
  }, 4000);
}

function stayAwake() {
  // A browser may refuse, and has no such lock over plain HTTP from another machine.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

button.addEventListener("click", () => document.documentElement.requestFullscreen());
for (const type of ["pointermove", "pointerdown", "keydown", "fullscreenchange"])
  document.addEventListener(type, offerFullScreen);
document.addEventListener("visibilitychange", stayAwake);
offerFullScreen();
stayAwake();

export {};
