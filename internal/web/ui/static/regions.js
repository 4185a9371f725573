// The server sends only whole pages. To keep a page current, this module fetches one and
// swaps in each element that has an id and data-region, if its content has changed.

/** What the server last sent for each region. The page's own may since have been touched. @type {WeakMap<Element, string>} */
const lastSent = new WeakMap();

/** How long a request may take that usually takes a moment. A stalled link would otherwise leave an old ball on show. */
export const quickLimit = 8000;

/**
 * Fetches a page, and shows any trouble with that. It resolves to null if the console
 * cannot be reached, or the request was aborted.
 * @param {string | URL} url
 * @param {RequestInit} [init]
 * @returns {Promise<{response: Response, page: Document | null} | null>} page is null for a download.
 */
export async function request(url, init = {}) {
  try {
    const response = await fetch(url, { ...init, headers: { "X-Requested-With": "fetch" } });
    const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
    const page = isPage ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
    const error = page?.getElementById("error")?.textContent;
    if (error || (!page && !response.ok)) {
      showTrouble(error ?? troubleBox().dataset.offline ?? "", response.status === 401);
      return null;
    }
    return { response, page };
  } catch {
    if (init.signal?.reason?.name !== "AbortError") showTrouble(troubleBox().dataset.offline ?? "");
    return null;
  }
}

function troubleBox() {
  return /** @type {HTMLElement} */ (document.getElementById("trouble"));
}

/**
 * Shows what went wrong with a request, or with no text hides that.
 * @param {string} text
 * @param {boolean} [offersLogin]
 */
export function showTrouble(text, offersLogin = false) {
  const box = troubleBox();
  const [message, login] = /** @type {HTMLCollectionOf<HTMLElement>} */ (box.children);
  if (message.textContent !== text) message.textContent = text;
  box.hidden = text === "";
  login.hidden = !offersLogin;
}

/**
 * Swaps in the regions of a page, and then fires "regions-swapped" on the document.
 * @param {Document} page
 * @param {string} [selector] chooses the regions. By default, all but those marked data-keep.
 */
export function swap(page, selector = "[data-region]:not([data-keep])") {
  const focused = document.activeElement;
  for (const fresh of page.querySelectorAll(selector)) {
    const old = document.getElementById(fresh.id);
    // One that lies inside a region which was just swapped is the old one by now.
    if (!old || old === fresh || (lastSent.get(old) ?? old.outerHTML) === fresh.outerHTML) continue;
    lastSent.set(old, fresh.outerHTML);
    // The element itself stays, since a screen reader announces changes only inside one that it knows.
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
    keepTicks(old, fresh);
    old.replaceChildren(...fresh.childNodes);
  }
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("regions-swapped"));
}

/**
 * Carries over each box that the user has ticked or cleared, such as who gets a prize.
 * @param {Element} old
 * @param {Element} fresh
 */
function keepTicks(old, fresh) {
  for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (old.querySelectorAll("[type=checkbox][id]"))) {
    const twin = /** @type {HTMLInputElement | null} */ (fresh.querySelector(`#${CSS.escape(box.id)}`));
    if (twin && box.checked !== box.defaultChecked) twin.checked = box.checked;
  }
}
