// Sends forms without leaving the page, so that nothing typed or chosen is lost.
//
//   data-enhance  send this form so
//   data-regions  the ids of the regions that its answer fills, if not all of them
//   data-quick    its answer takes a moment, and one that takes long is given up
//   data-confirm  a question to ask first
//   data-search   its fields are the page's query, which follows them as they change

import { refresh, withoutRefresh } from "./refresh.js";
import { quickLimit, request, showTrouble, swap } from "./regions.js";

/**
 * Sends a form, and shows or saves the answer. A form that is being sent is not sent again.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @param {Record<string, string>} [values] take the place of what their fields hold now.
 */
export async function send(form, submitter = null, values = {}) {
  if (form.ariaBusy) return null;
  form.ariaBusy = "true";
  submitter?.classList.add("working");
  const answer = await withoutRefresh(async () => {
    const answer = await submit(form, submitter, values);
    if (answer) await show(form, answer.response, answer.page);
    return answer;
  });
  form.ariaBusy = null;
  submitter?.classList.remove("working");
  return answer;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @param {Record<string, string>} values
 */
function submit(form, submitter, values) {
  const data = new FormData(form, submitter);
  for (const [name, value] of Object.entries(values)) data.set(name, value);
  // A field may be named "action" or "method", and would hide the property.
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  const signal = "quick" in form.dataset ? AbortSignal.timeout(quickLimit) : null;
  if (form.getAttribute("method") === "post") return request(url, { method: "POST", body: data, signal });
  url.search = queryOf(data);
  return request(url, { signal });
}

/** @param {FormData} data */
function queryOf(data) {
  const given = [...data].filter(([, value]) => value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * @param {HTMLFormElement} form
 * @param {Response} response
 * @param {Document | null} page
 */
async function show(form, response, page) {
  showTrouble("");
  const regions = form.dataset.regions?.split(" ").map((id) => `#${id}`);
  if (!page) {
    for (const region of regions ?? []) document.querySelector(region)?.replaceChildren();
    save(await response.blob(), response.headers.get("Content-Disposition") ?? "");
  } else if (response.redirected && new URL(response.url).pathname !== location.pathname) {
    location.assign(response.url);
  } else {
    swap(page, regions?.join());
  }
}

/**
 * @param {Blob} file
 * @param {string} disposition
 */
function save(file, disposition) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = /filename="?([^";]+)/.exec(disposition)?.[1] ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Handles the forms of the page, and of whatever is swapped into it. */
export function enhanceForms() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
      event.preventDefault();
    } else if ("enhance" in form.dataset) {
      event.preventDefault();
      send(form, event.submitter);
    }
  });
  document.addEventListener("input", (event) => {
    const form = /** @type {HTMLInputElement} */ (event.target).form;
    if (form && "search" in form.dataset) {
      history.replaceState(null, "", `?${queryOf(new FormData(form))}`);
      refresh();
    }
  });
}
