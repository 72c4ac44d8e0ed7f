// The list of episodes. Its filters live in the address, so any figure can link to them.

const FILTERS = ["behaviour", "model", "scenario", "arm", "status", ...LABELS];
const PAGE = 50;
let listAddress = "#episodes";
let searched = { text: "", rows: null };

function traceText({ trace }) {
  if (!trace) return "";
  const replies = [...trace.decisions, ...trace.rejections];
  return [
    ...[...trace.briefing, ...trace.events].map((each) => each.text),
    ...replies.map((each) => `${each.reply}\n${each.reasoning ?? ""}`),
  ].join("\n");
}

/** The rows that hold the text, or null if the reader has moved on meanwhile. */
async function search(text, isCurrent) {
  if (searched.text === text) return searched.rows;
  const { columns, chunk } = await index();
  const rows = new Set();
  for (let start = 0; start < columns.episode.length; start += chunk) {
    $("#found").textContent = `Searching: ${Math.round((100 * start) / columns.episode.length)}%`;
    const records = await unpack(`chunk-${start / chunk}`);
    if (!isCurrent()) return null;
    records.forEach((record, offset) => {
      const row = start + offset;
      const names = ["episode", "scenario", "model", "error"].map((name) => columns[name][row]);
      if ([...names, traceText(record)].join("\n").toLowerCase().includes(text)) rows.add(row);
    });
  }
  searched = { text, rows };
  return rows;
}

function changed(query, name, value) {
  const next = new URLSearchParams(query);
  next.delete("page");
  if (name === "tag") next.delete("figure");
  if (value === null) next.delete(name);
  else next.set(name, value);
  return address("episodes", next);
}

function filterMenu(query, name, column) {
  const values = [...new Set(query.has(name) ? [...column, query.get(name)] : column)].sort();
  const options = ["any", ...values].map((value) => element("option", value || "none"));
  const menu = Object.assign(element("select", options), { name });
  menu.selectedIndex = values.indexOf(query.get(name)) + 1;
  menu.onchange = () => (location.hash = changed(query, name, values[menu.selectedIndex - 1] ?? null));
  return element(query.has(name) ? "label.active" : "label", element("small", words(name)), menu);
}

function matches(name, value, wanted) {
  const isLabel = LABELS.some((label) => name.endsWith(label));
  return isLabel && wanted === "known" ? value !== "unknown" : value === wanted;
}

function episodeRow(columns, row) {
  const cells = [
    anchor(columns.scenario[row], address("episode", { id: columns.episode[row] })),
    ...["model", "arm", "trial", "status"].map((name) => columns[name][row]),
    ...LABELS.map((label) => answerTag(columns[label][row])),
  ];
  return element("tr", cells.map((cell) => element("td", cell)));
}

async function showEpisodes(query, isCurrent) {
  const { columns } = await index();
  listAddress = location.hash;
  const filters = [...query].filter(([name]) => Object.hasOwn(columns, name));
  const varied = ["objective", "tag"].filter((name) => new Set(columns[name]).size > 1);
  const menus = new Set([...FILTERS, ...varied, ...filters.map(([name]) => name)]);
  const focused = document.activeElement.name;
  $("#filters").replaceChildren(...[...menus].map((name) => filterMenu(query, name, columns[name])));
  $("#filters").querySelector(`[name="${focused}"]`)?.focus();
  $("#search").value = query.get("q") ?? "";
  $("#search").onchange = ({ target }) => (location.hash = changed(query, "q", target.value || null));

  const text = (query.get("q") ?? "").trim().toLowerCase();
  const hits = text ? await search(text, isCurrent) : null;
  if (!isCurrent()) return;
  // A study's episodes are in none of the report's figures, so a figure's link leaves them out.
  const figure = query.has("figure");
  const rows = [...columns.episode.keys()].filter(
    (row) =>
      (!hits || hits.has(row)) &&
      !(figure && columns.tag[row]) &&
      filters.every(([name, wanted]) => matches(name, columns[name][row], wanted)),
  );
  const page = Number(query.get("page")) || 0;
  const pages = Math.ceil(rows.length / PAGE);
  const total = columns.episode.length.toLocaleString("en");
  $("#found").textContent = `${rows.length.toLocaleString("en")} of ${total} episodes`;
  const shown = rows.slice(page * PAGE, (page + 1) * PAGE);
  $("#rows").replaceChildren(...shown.map((row) => episodeRow(columns, row)));
  $("#pages").replaceChildren(
    page > 0 ? anchor("Previous", changed(query, "page", page - 1)) : "",
    pages > 1 ? ` Page ${page + 1} of ${pages} ` : "",
    page + 1 < pages ? anchor("Next", changed(query, "page", page + 1)) : "",
  );
}
