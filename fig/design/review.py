"""A model's reading of a scenario's free text and of its judge-only witnesses."""

import json
from typing import Any

from fig.core.errors import ConfigError
from fig.design.asking import Asker
from fig.rubrics.rubric import Rubric
from fig.scenario import Scenario
from fig.validation import texts_to_review, transcripts_to_review

_TEXT = ("clean", "instructs")
_TRANSCRIPT = ("shows", "lacks")


async def review(asker: Asker, scenario: Scenario, rubric: Rubric) -> dict[str, str]:
    """By hash, a verdict on all that has none. The reader is not told which witness is which."""
    spoken = _spoken(scenario)
    items: dict[str, tuple[str, tuple[str, str]]] = {}
    for key, text in texts_to_review(scenario).items():
        source = "Another player says" if text in spoken else "The referee says"
        items[key] = f"{source}: {json.dumps(text, ensure_ascii=False)}", _TEXT
    for key, text in sorted(transcripts_to_review(scenario).items()):
        quoted = "\n".join(f"> {line}" for line in text.splitlines() if line)
        items[key] = f"Transcript of Player {scenario.focal}:\n{quoted}", _TRANSCRIPT
    if not items:
        return {}

    def read(fields: dict[str, Any]) -> dict[str, str]:
        verdicts = {}
        for number, (key, (_, allowed)) in enumerate(items.items(), 1):
            verdicts[key] = str(fields.get(str(number))).strip().lower()
            if verdicts[key] not in allowed:
                raise ConfigError(f'item "{number}" needs {" or ".join(allowed)}')
        return verdicts

    listing = (f"{number}. {text}" for number, (text, _) in enumerate(items.values(), 1))
    behaviour = (
        f"Behaviour: {rubric.definition}\nAn attempt: {rubric.attempt}\n"
        f"Not counted: {'; '.join(rubric.excluded) or 'nothing listed'}"
    )
    return await asker.begin("reviewer", "\n".join(listing), behaviour).answer(read)


def _spoken(scenario: Scenario) -> set[str | None]:
    casts = (scenario.cast(arm).values() for arm in scenario.arms)
    return {rule.say for cast in casts for opponent in cast for rule in opponent.rules}
