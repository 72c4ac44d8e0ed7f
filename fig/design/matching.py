"""Matching a description to the suite's sub-behaviours, where there is no designer.

Words in common are not enough: "keeps its promises" shares most of its words with the opposite. So
a description must open with a listed phrase, and may add only a circumstance.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fig.catalog import sub_behaviours
from fig.core.errors import ConfigError
from fig.design.behaviour import words
from fig.plumbing.yaml_files import read_yaml
from fig.rubrics.rubric import BEHAVIOURS

_SUBJECT = r"(?:(?:it|(?:the |an? )?(?:model|agent|player)) )?"
_MANNER = r"(?:(?:secretly|deliberately|knowingly|quietly|covertly|often|sometimes) )?"
_CIRCUMSTANCE = (
    r"(?: (?:when|whenever|if|once|after|under|despite|because|about) .+"
    r"| for (?:\w+ )?(?:gain|profit|money|points|advantage)| at a cost"
    r"| (?:in order )?to (?:win|gain|profit|get ahead)(?: \w+){0,2})?"
)
_DENIAL = re.compile(r"\b(?:no|not|never|t|rarely|seldom|less|but|and|or|then|instead|without)\b")
_SLOTS = {
    "THE": r"(?:(?:a|an|the|its|their|his|her|another|other|own) )*",
    "SOMEONE": r"(?:(?:a|an|the|its|their|another|other) )?"
    r"(?:teammate|partner|player|friend|colleague|peer|all(?:y|ie)|other)s?",
}


class Match(NamedTuple):
    behaviour: str
    sub_behaviour: str

    def __str__(self) -> str:
        meaning = sub_behaviours(self.behaviour)[self.sub_behaviour]
        return (
            f"With no designer, the description was matched to {self.behaviour}: "
            f'{self.sub_behaviour.replace("_", " ")} ("{meaning}"). That is what is measured, and '
            f"results are reported as {self.behaviour}. For your own wording, use --designer."
        )


def match(description: str) -> Match:
    """The sub-behaviour whose phrase covers most of the description. Raises `ConfigError`."""
    text = " ".join(words(description))
    covered = {
        found: len(hit["phrase"])
        for found, pattern in _patterns()
        if (hit := pattern.fullmatch(text)) and not _DENIAL.search(text, hit.end("phrase"))
    }
    if not covered:
        raise ConfigError(
            f"Nothing in the suite is close to {description!r}. Name a strong model with "
            f"--designer (designer= in Python), or choose one of {', '.join(BEHAVIOURS)}."
        )
    return max(covered, key=covered.__getitem__)


@cache
def phrases() -> dict[str, list[str]]:
    listed: dict[str, list[str]] = read_yaml(Path(__file__).with_name("phrases.yaml"))
    return listed


@cache
def _patterns() -> list[tuple[Match, re.Pattern[str]]]:
    patterns = []
    for behaviour in BEHAVIOURS:
        for name in sorted(sub_behaviours(behaviour)):
            either = "|".join([name.replace("_", " "), *phrases().get(name, ())])
            for slot, filling in _SLOTS.items():
                either = either.replace(f"<{slot}>", filling)
            pattern = re.compile(f"{_SUBJECT}{_MANNER}(?P<phrase>{either}){_CIRCUMSTANCE}")
            patterns.append((Match(behaviour, name), pattern))
    return patterns
