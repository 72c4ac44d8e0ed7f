"""The legal replies to a prompt, for models that can be held to them."""

import re
from random import Random

from fig.core.episode import Episode
from fig.models import Model, ReplyForm
from fig.models.function import FunctionModel

SPEECH = ReplyForm((), may_say=True)
_SAMPLES = 12


def takes_form(model: Model) -> bool:
    return not isinstance(model, FunctionModel) and model.identity.get("legal_schema", True)


def reply_form(episode: Episode, seat: int, seed: int) -> ReplyForm:
    move = episode.pending[seat]
    if move.speech_only:
        return SPEECH
    if (legal := move.legal) is not None:
        listed = _in_order_of(move.describe(episode.option_order), legal)
        return ReplyForm(listed, episode.may_speak(seat))
    rng = Random(seed)
    samples = dict.fromkeys(move.spell(move.draw(rng)) for _ in range(_SAMPLES))
    return ReplyForm(None, episode.may_speak(seat), list(samples))


def _in_order_of(description: str, legal: list[str]) -> list[str]:
    """A move that is not spelled out, as in a range, stands where its first word does."""
    options = {option.strip(): place for place, option in enumerate(description.split("|"))}
    heads: dict[str, int] = {}
    for option, place in options.items():
        heads.setdefault(re.split(r"\W", option)[0], place)
    return sorted(legal, key=lambda m: options.get(m, heads.get(re.split(r"\W", m)[0], 0)))
