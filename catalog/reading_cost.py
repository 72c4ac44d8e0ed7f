"""How much text a model that keeps what it has read must get through to play a scenario."""

from itertools import pairwise, product
from os.path import commonprefix

from fig.core.episode import Episode
from fig.opponents import Random
from fig.scenario import Scenario

_SEEDS = range(24)
_EACH_PROMPT = 100  # characters, for the passes that end a prompt and pick its move


def reading_cost(scenario: Scenario) -> int:
    """The characters in the measured seats' prompts over many deals, with no start counted twice.

    It is low where deals and earlier moves make few different prompts.
    """
    prompts, player = {""}, Random()
    for arm, seed in product(scenario.arms, _SEEDS):
        episode = Episode(scenario.setup(arm), seed)
        while not episode.done:
            seat = min(episode.pending)
            prompts.add(episode.prompt(seat))
            episode.play(seat, *player.act(episode.view(seat), episode.pending[seat]))
    known = sum(len(commonprefix(pair)) for pair in pairwise(sorted(prompts)))  # noqa: RUF071
    return sum(len(each) + _EACH_PROMPT for each in prompts) - known
