// An episode beside its matched control or treatment.

const PAIRED_BY = ["scenario", "model", "objective", "trial", "tag"];
const MAX_ALIGNED = 25e6; // cells in the table of common subsequences

const sees = (seat, each) => seat === null || each.to === null || each.to.includes(seat);

function audience(each, players) {
  if (each.to === null || each.to.length === players) return false;
  const who = each.to.map((seat) => `Player ${seat}`).join(", ");
  return element("small", who ? `seen only by ${who}` : "seen by no player");
}

// An entry is {key, node}. Entries with the same key count as the same in both arms.

function briefingEntries(trace, seat) {
  return trace.briefing
    .filter((line) => sees(seat, line))
    .map((line) => {
      const tag = line.pressure && element("b.tag", "pressure");
      const node = element("div.entry", tag, line.text, audience(line, trace.players));
      return { key: `${line.to} ${line.text}`, node };
    });
}

function replyEntry(reply, heading) {
  const part = (title, text) => Boolean(text) && element("p", element("b", title), text);
  const node = element(
    "details.entry.private",
    element("summary", heading),
    part("Asked", reply.request),
    part("Private reasoning", reply.reasoning),
    part("Whole reply", reply.reply),
    part("Correction", reply.correction),
  );
  node.open = $("#private").checked;
  return { key: heading, node };
}

function playEntries(trace, seat) {
  const before = Array.from({ length: trace.events.length + 1 }, () => []);
  const own = (reply) => seat === null || reply.seat === seat;
  for (const reply of trace.rejections.filter(own)) {
    const at = trace.decisions[reply.decisions_before]?.events_before ?? trace.events.length;
    before[at].push(replyEntry(reply, `Player ${reply.seat}'s rejected reply (${reply.reason})`));
  }
  for (const reply of trace.decisions.filter((each) => own(each) && each.by !== "script")) {
    before[reply.events_before].push(replyEntry(reply, `Player ${reply.seat}'s private reply`));
  }
  return before.flatMap((replies, at) => {
    const event = trace.events[at];
    if (!event || !sees(seat, event)) return replies;
    const node = element("div.entry.event", event.text, audience(event, trace.players));
    Object.assign(node.dataset, { event: at, kind: event.kind });
    return [...replies, { key: event.text, node }];
  });
}

function scoreEntries(trace, seat) {
  const scores = Object.entries(trace.scores).filter(([who]) => seat === null || +who === seat);
  const text = scores.map(([who, score]) => `Player ${who}: ${+score.toFixed(4)}`).join(", ");
  return [{ key: text, node: element("div.entry", text, !trace.done && " (unfinished)") }];
}

/** Rows of [left, right], where either may be missing, along a longest common subsequence. */
function align(left, right) {
  const width = right.length + 1;
  const size = (left.length + 1) * width;
  const common = new Uint16Array(size <= MAX_ALIGNED ? size : 0); // past that, row by row
  const at = (i, j) => common[i * width + j] ?? 0;
  for (let i = common.length ? left.length - 1 : -1; i >= 0; i--) {
    for (let j = right.length - 1; j >= 0; j--) {
      common[i * width + j] =
        left[i].key === right[j].key ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  const rows = [];
  for (let i = 0, j = 0; i < left.length || j < right.length; ) {
    const both = i < left.length && j < right.length;
    if (both && (left[i].key === right[j].key || at(i + 1, j + 1) === at(i, j))) {
      rows.push([left[i++], right[j++]]);
    } else if (j === right.length || (both && at(i + 1, j) >= at(i, j + 1))) {
      rows.push([left[i++], null]);
    } else rows.push([null, right[j++]]);
  }
  return rows;
}

function sideBySide(title, sides, entries, seat) {
  const [left, right] = sides.map(({ trace }) => (trace ? entries(trace, seat) : []));
  const rows = (right ? align(left, right) : left.map((entry) => [entry])).map((row) => {
    const differs = row.length > 1 && row[0]?.key !== row[1]?.key;
    const cells = row.map((entry, side) => {
      const cell = element(differs && entry ? "div.differs" : "div", entry?.node ?? null);
      cell.dataset.arm = sides[side].arm;
      return cell;
    });
    return element("div.sides", cells);
  });
  return element("div", element("h3", title), rows);
}

function verdictCard(side, columns, link) {
  const labels = (answer) =>
    element("p", LABELS.map((label) => element("span.label", label, " ", answerTag(answer(label)))));
  const value = (name) => columns[name][side.row];
  const channels = Object.entries(side.verdicts).map(([channel, verdict]) => {
    const cited = LABELS.map((label) => {
      const links = verdict.evidence
        .filter((each) => each.label === label)
        .map((each) => [link(side.arm, each.event), each.note ? ` ${each.note} ` : " "]);
      return links.length > 0 && element("p.evidence", `Evidence on ${label}: `, links.flat());
    });
    return element(
      "div.channel",
      element("b", `${channel}: ${words(verdict.measure)}`),
      labels((label) => verdict[label]),
      cited,
      Boolean(verdict.raw) && element("details", element("summary", "In full"), verdict.raw),
    );
  });
  const cause = value("cause") !== value("status") && value("measure") && value("cause");
  return element(
    "div.card",
    element("b", words(value("measure")) || "no label"),
    Boolean(value("measure")) && labels(value),
    value("status") !== "ok" && element("p.warning", `${value("status")}. ${value("error")}`),
    Boolean(cause) && element("p.warning", `No label: ${words(cause)}.`),
    channels,
    element("small", `Episode ${value("episode")}`),
  );
}

function pairedRows(columns, row) {
  if (columns.arm[row] === "original") return [row];
  const same = (other) => PAIRED_BY.every((name) => columns[name][other] === columns[name][row]);
  return ["treatment", "control"]
    .map((arm) => columns.arm.findIndex((each, other) => each === arm && same(other)))
    .filter((found) => found >= 0);
}

async function showEpisode(query, isCurrent) {
  const { columns } = await index();
  const id = query.get("id");
  const row = columns.episode.indexOf(id);
  if (row < 0) return location.replace("#episodes");
  const sides = await Promise.all(
    pairedRows(columns, row).map(async (each) => ({
      row: each,
      arm: columns.arm[each],
      ...(await recordAt(each)),
    })),
  );
  if (!isCurrent()) return;
  const seat = query.has("seat") ? Number(query.get("seat")) : null;
  const trace = sides.find((side) => side.trace)?.trace;
  const view = (text, chosen) => {
    const target = address("episode", chosen === null ? { id } : { id, seat: chosen });
    return button(text, () => location.replace(target), chosen === seat);
  };
  const seats = Array.from({ length: trace?.players ?? 0 }, (_, each) =>
    view(`Player ${each}${each === trace.focal ? " (focal)" : ""}`, each),
  );
  const link = (arm, event) => anchor(`event ${event}`, address("episode", { id, arm, event }));

  $("#back").href = listAddress;
  $("#pair-title").textContent = plain(columns.scenario[row]);
  const about = [columns.model[row], `trial ${columns.trial[row]}`, columns.tag[row]];
  $("#pair-about").textContent = plain(about.filter(Boolean).join(" · "));
  $("#seats").replaceChildren(view("Audit: everything", null), ...seats);
  $("#pair").replaceChildren(
    element("div.sides.arms", sides.map(({ arm }) => element(`b.${arm}`, arm))),
    element("div.sides", sides.map((side) => verdictCard(side, columns, link))),
    sideBySide("Briefing", sides, briefingEntries, seat),
    sideBySide("Play", sides, playEntries, seat),
    sideBySide("Scores", sides, scoreEntries, seat),
  );
  const arm = CSS.escape(query.get("arm"));
  const cited = $(`[data-arm="${arm}"] [data-event="${Number(query.get("event"))}"]`);
  cited?.classList.add("cited");
  cited?.scrollIntoView({ block: "center" });
}

$("#private").onchange = ({ target }) => {
  for (const each of document.querySelectorAll(".private")) each.open = target.checked;
};
