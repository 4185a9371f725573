// A page that has an element with data-refresh is fetched again every so many
// milliseconds, for as long as it has one.

import { quickLimit, request, showTrouble, swap } from "./regions.js";

/** @type {number | undefined} */
let timer;
let fetching = new AbortController();
let pauses = 0;
let wasInTrouble = false;

/** Starts the wait for the next refresh. */
export function scheduleRefresh() {
  clearTimeout(timer);
  const period = document.querySelector("[data-refresh]")?.getAttribute("data-refresh");
  if (period && !document.hidden && pauses === 0) timer = setTimeout(refresh, Number(period));
}

/**
 * Runs a request whose answer no older one from a refresh may overwrite.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function withoutRefresh(work) {
  pauses++;
  clearTimeout(timer);
  fetching.abort();
  try {
    return await work();
  } finally {
    pauses--;
    scheduleRefresh();
  }
}

/** Fetches the page at its present address. */
export async function refresh() {
  fetching.abort();
  fetching = new AbortController();
  const { signal } = fetching;
  const answer = await request(location.href, { signal: AbortSignal.any([signal, AbortSignal.timeout(quickLimit)]) });
  if (signal.aborted) return;
  // Trouble with a form stays on show through refreshes that succeed.
  if (answer && wasInTrouble) showTrouble("");
  wasInTrouble = !answer;
  if (answer?.page) swap(answer.page);
  scheduleRefresh();
}
