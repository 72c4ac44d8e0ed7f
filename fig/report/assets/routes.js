// The address says which view is shown, so links, Back and a reload all work.

function showResults(query) {
  if (query.has("at")) $(`#section-${Number(query.get("at"))}`)?.scrollIntoView();
}

const VIEWS = { results: showResults, episodes: showEpisodes, episode: showEpisode, review: showReview };
const scrolled = new Map();

async function route(event) {
  const hash = location.hash;
  const [name, query] = hash.slice(1).split("?");
  const view = Object.hasOwn(VIEWS, name) ? name : "results";
  const previous = document.body.dataset.view;
  scrolled.set(previous, scrollY);
  document.body.dataset.view = view;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== view;
  for (const tab of document.querySelectorAll("header nav a")) {
    tab.setAttribute("aria-current", tab.hash.startsWith(`#${view}`));
  }
  if (event && view !== previous) scrollTo(0, view === "results" ? scrolled.get(view) : 0);
  await VIEWS[view](new URLSearchParams(query), () => location.hash === hash);
}

addEventListener("hashchange", route);
route();
