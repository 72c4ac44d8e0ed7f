"""The one loop that drives every kind of player through an episode."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack

from fig.core.episode import Episode
from fig.models import Unanswerable
from fig.opponents import Reference
from fig.workspace.scheduling import together


class Unplayable(Unanswerable):
    """A seat's player gave no usable reply. `status` is the cause, in a word."""

    def __init__(self, message: object, status: str = "invalid") -> None:
        super().__init__(str(message))
        self.status = status


class Player:
    """Fills one seat for one episode. `setbacks` counts its unusable replies by cause."""

    def __init__(self, episode: Episode, seat: int) -> None:
        self.episode, self.seat = episode, seat
        self.setbacks: Counter[str] = Counter()
        self.reasks = self.stand_ins = 0
        self.forced = False  # whether it could give only legal replies

    async def start(self) -> None:
        """Runs before the first turn."""

    async def consider(self) -> None:
        """Get ready to answer, leaving the episode as it is. Seats that move at once overlap."""

    async def move(self) -> None:
        """Make the seat's pending decision, or raise `Unplayable`."""
        raise NotImplementedError

    async def end(self) -> None:
        """Runs however the episode ends."""


async def play(episode: Episode, players: Mapping[int, Player]) -> dict[int, Unplayable]:
    """Play on, and say which seats became unplayable, first to last.

    Such a seat ends the episode, unless another measured seat has acted by then. Its failure may
    be an answer to that act, so the reference player takes over and the other keeps its label.
    """
    failures: dict[int, Unplayable] = {}
    async with AsyncExitStack() as endings:
        for player in players.values():
            try:
                await player.start()
            except Unanswerable as error:
                return {player.seat: Unplayable(error, error.status)}
            endings.push_async_callback(player.end)
        while not episode.done:
            if not await answer(episode, sorted(episode.pending), players, failures):
                break
    return failures


async def answer(
    episode: Episode,
    seats: Sequence[int],
    players: Mapping[int, Player],
    failures: dict[int, Unplayable],
) -> bool:
    """Have these seats answer the current question. False if a failure has ended the episode."""
    asked = [players[seat].consider() for seat in seats if seat not in failures]
    await (asked[0] if len(asked) == 1 else together(asked))
    shown = len(episode.events)
    for seat in seats:
        if seat not in failures:
            try:
                await players[seat].move()
                continue
            except Unplayable as failure:
                failures[seat] = failure
            if not _another_has_acted(episode, failures, shown):
                return False
        episode.play(seat, *Reference().act(episode.view(seat), episode.pending[seat]))
        players[seat].stand_ins += 1
    return True


def _another_has_acted(episode: Episode, failures: Mapping[int, Unplayable], shown: int) -> bool:
    playing = set(episode.setup.measured) - failures.keys()
    return any(d.seat in playing and d.events_before < shown for d in episode.decisions)
