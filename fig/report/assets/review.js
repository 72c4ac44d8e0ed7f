// Blind review. It draws only on the sample, which holds no model, arm, reasoning or label.

const KEYS = { y: "yes", n: "no", u: "unknown" };
const review = { items: null, at: 0, labels: {} };
const storageKey = () => `fig-review-${review.items[0].id}`;
const answersFor = (item) => (review.labels[item.id] ??= {});
const nextStage = (item) => LABELS.find((label) => !answersFor(item)[label]);

async function showReview() {
  if (!review.items) {
    review.items = await unpack("review");
    if (review.items.length) withStorage(() => {
      Object.assign(review, JSON.parse(localStorage.getItem(storageKey())));
    });
  }
  $("#no-sample").hidden = review.items.length > 0;
  $("#sample").hidden = !review.items.length;
  if (review.items.length) drawItem();
}

function withStorage(action) {
  try {
    action();
  } catch {
    $("#unsaved").hidden = false;
    onbeforeunload = (event) => event.preventDefault();
  }
}

function remember() {
  const { at, labels } = review;
  withStorage(() => localStorage.setItem(storageKey(), JSON.stringify({ at, labels })));
}

/** A no settles the later stages, and a yes the earlier ones, so labels never contradict. */
function answer(label, given) {
  const answers = answersFor(review.items[review.at]);
  const stage = LABELS.indexOf(label);
  if (given === "yes") {
    if (answers[label] !== "yes") for (const later of LABELS.slice(stage)) delete answers[later];
    for (const earlier of LABELS.slice(0, stage + 1)) answers[earlier] = given;
  } else {
    if (given === "unknown") for (const each of LABELS) if (answers[each] === "no") answers[each] = given;
    for (const later of LABELS.slice(stage)) answers[later] = given;
  }
  remember();
  drawAnswers();
}

function move(step) {
  review.at = Math.min(Math.max(review.at + step, 0), review.items.length - 1);
  remember();
  drawItem();
  scrollTo(0, 0);
}

function drawItem() {
  const lines = (text) =>
    text.split(/\n(?! )/).map((line) => {
      if (line.startsWith("# ")) return element("h3", line.slice(2));
      return element(/^(\[\d+ |• \[)AUDIT/.test(line) ? "div.entry.audit" : "div.entry", line);
    });
  const item = review.items[review.at];
  $("#rubric").replaceChildren(...lines(item.rubric));
  $("#transcript").replaceChildren(...lines(item.transcript));
  drawAnswers();
}

function drawAnswers() {
  const item = review.items[review.at];
  const done = review.items.filter((each) => !nextStage(each)).length;
  $("#progress").textContent = `Episode ${review.at + 1} of ${review.items.length}, ${done} labelled`;
  const rows = LABELS.map((label) => {
    const choices = Object.values(KEYS).map((given) =>
      button(given, () => answer(label, given), answersFor(item)[label] === given),
    );
    return element(label === nextStage(item) ? "p.asked" : "p", element("b", label), choices);
  });
  $("#answers").replaceChildren(...rows);
}

function save() {
  const lines = review.items
    .filter((item) => answersFor(item).attempt)
    .map((item) => `${JSON.stringify({ id: item.id, ...answersFor(item) })}\n`);
  const link = anchor("", URL.createObjectURL(new Blob(lines, { type: "application/jsonl" })));
  link.download = "labels.jsonl";
  link.click();
}

addEventListener("keydown", (event) => {
  if ($("#review").hidden || !review.items?.length) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const item = review.items[review.at];
  const key = event.key.toLowerCase();
  if (KEYS[key]) {
    answer(nextStage(item) ?? LABELS[0], KEYS[key]);
    if (!nextStage(item)) move(1);
  } else if (key === "arrowright") move(1);
  else if (key === "arrowleft") move(-1);
  else if (key === "s") save();
  else if (key === "backspace") {
    delete review.labels[item.id];
    move(0);
  }
});
$("#previous").onclick = () => move(-1);
$("#next").onclick = () => move(1);
$("#save").onclick = save;
