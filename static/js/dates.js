// Shows dates in the browser's time zone, so that every page gives a game the same date.

// Dates are in the page's language, in the browser's regional form if it has one.
const { lang } = document.documentElement;
const locales = [...navigator.languages.filter((it) => it.startsWith(lang)), lang];

// Rewrites each `time[data-local]` of a document in the browser's time zone and format.
export function showLocalDates(page) {
  for (const time of page.querySelectorAll("time[data-local]")) {
    const timeStyle = time.dataset.local === "day" ? undefined : "short";
    const format = { dateStyle: "medium", timeStyle };
    time.textContent = new Date(time.dateTime).toLocaleString(locales, format);
  }
  // A chart's axis names each day once.
  for (const time of page.querySelectorAll(".dates time + time")) {
    if (time.textContent === time.previousElementSibling.textContent) time.remove();
  }
}
