// What every page does.

import { enhanceForms } from "./forms.js";
import { scheduleRefresh } from "./refresh.js";

/** Shows the time inside it in the reader's zone and language. With "seconds", only the time of day. */
class LocalTime extends HTMLElement {
  connectedCallback() {
    const time = this.querySelector("time");
    if (!time) return;
    const language = document.documentElement.lang;
    const locale = navigator.languages.find((own) => own.startsWith(language)) ?? language;
    /** @type {Intl.DateTimeFormatOptions} */
    const style = this.hasAttribute("seconds") ? { timeStyle: "medium" } : { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}

customElements.define("local-time", LocalTime);
enhanceForms();
scheduleRefresh();
document.addEventListener("visibilitychange", scheduleRefresh);
