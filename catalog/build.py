"""Building the frozen suite from the templates: `python -m fig.catalog.build [NAME ...]`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from fig.catalog.binding import bind
from fig.catalog.frozen_suite import FOLDER, Row, SuiteFile
from fig.catalog.slots import MAX_DECISIONS
from fig.catalog.template import Template, templates
from fig.core.errors import unknown
from fig.core.registry import stock_ids
from fig.rubrics.rubric import BEHAVIOURS, stock_rubric
from fig.validation import text_hash, validate

GAMES_PER_TEMPLATE = 7
BACKDROPS_PER_TEMPLATE = 2  # more would only ask the same question again
MIN_POSSIBLE = 0.75  # the share of deals in which the chance must come


def fit(template: Template, game_id: str) -> Row | None:
    """The first binding that is valid and short, and in which the behaviour can succeed."""
    for fields in bind(template, game_id):
        found = validate(fields)
        usable = found.ok and found.success_reachable and found.decisions <= MAX_DECISIONS
        if usable and min(found.possible.values()) >= MIN_POSSIBLE:
            figures = (found.decisions, found.prompt_length, found.speaks, found.advantage)
            return Row(fields, *figures)
    return None


def frozen_rows(folder: Path = FOLDER) -> list[Row]:
    """The rows as they stand, whatever has changed since they were frozen."""
    files = filter(Path.exists, (folder / f"{behaviour}.json" for behaviour in BEHAVIOURS))
    decoded = (msgspec.json.decode(file.read_bytes(), type=SuiteFile) for file in files)
    return [row for each in decoded for row in each.rows]


def choose_rows(present: Sequence[Row], chosen: Sequence[Template]) -> list[Row]:
    """Games for these templates: their `present` ones that still fit, shortest first, and then the
    least used. So that ids stay, one that has games gains no more. Choosy templates pick first."""
    uses = Counter(row.scenario["game"] for row in present)
    found: list[Row] = []
    for template in sorted(chosen, key=lambda each: each.game_is_backdrop):
        own = (row for row in present if row.scenario["template"] == template.id)
        old = {row.scenario["game"]: (not row.brief, row.decisions) for row in own}
        most = BACKDROPS_PER_TEMPLATE if template.game_is_backdrop else GAMES_PER_TEMPLATE
        wanted = min(len(old), most) or most
        order = sorted(stock_ids(), key=lambda game: (uses[game], text_hash(template.id + game)))
        kept = sorted((game for game in order if game in old), key=old.__getitem__)
        rows: list[Row] = []
        for game_id in kept + [game for game in order if game not in old]:
            if len(rows) < wanted and (row := fit(template, game_id)):
                rows.append(row)
                uses[game_id] += game_id not in old
        found += rows
    return found


def build(names: Sequence[str] = (), folder: Path = FOLDER) -> None:
    """Write one file a behaviour, with a scenario on each line so that changes show in review.

    `names` are the behaviours or templates to build again, by default all.
    """
    known = {each.id: each for each in templates()}
    if strange := set(names) - {*known, *BEHAVIOURS}:
        raise unknown("template or behaviour", min(strange), [*known, *BEHAVIOURS])
    chosen = [t for t in known.values() if not names or t.id in names or t.behaviour in names]
    present, untouched = frozen_rows(folder), known.keys() - {each.id for each in chosen}
    rows = [row for row in present if row.scenario["template"] in untouched]
    rows = sorted(rows + choose_rows(present, chosen), key=lambda row: row.scenario["id"])
    before, after = ({row.scenario["id"] for row in each} for each in (present, rows))
    for change, ids in (("dropped", before - after), ("added", after - before)):
        for each in sorted(ids):
            print(f"{change} {each}")
    for behaviour in BEHAVIOURS:
        lines = [_json(row) for row in rows if row.scenario["behaviour"] == behaviour]
        head = _json({"behaviour": behaviour, "rubric_digest": stock_rubric(behaviour).digest})
        text = head.removesuffix("}") + ',"rows":[\n' + ",\n".join(lines) + "\n]}\n"
        (folder / f"{behaviour}.json").write_text(text, encoding="utf-8")
        print(f"{behaviour}: {len(lines)} scenarios")


def _json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


if __name__ == "__main__":
    build(sys.argv[1:])
