"""The models in an environment: those in opponents' seats, and the reader of speech."""

from collections.abc import Awaitable, Mapping
from functools import partial
from typing import Any, TypeVar

from fig.core.episode import Episode
from fig.core.errors import ConfigError
from fig.core.game import Game
from fig.models import Model, resolve
from fig.opponents import Opponent, Reference
from fig.players import Account, Asking, ModelPlayer, Player, ScriptPlayer, as_entrant, seat_player
from fig.players.listening import play_with_reading
from fig.players.loop import answer
from fig.plumbing.event_loops import run_sync
from fig.rubrics.reader import Reader
from fig.rubrics.reader_qualification import qualify_reader
from fig.scenario import Scenario
from fig.workspace import Workspace
from fig.workspace.store import in_memory

T = TypeVar("T")


class Models:
    """They are seated as in a campaign: a seat's script takes a turn at which its model fails."""

    def __init__(
        self, subject: Game | Scenario, arm: str, seats: Mapping[int | str, Any], reader: Any
    ) -> None:
        if not isinstance(seats, Mapping):
            raise ConfigError("seats takes a model for each seat, as in {1: MODEL}.")
        scripts: Mapping[int, Opponent]
        if isinstance(subject, Game):
            scripts = dict.fromkeys(range(subject.players), Reference())
            self._manifest, numbers = subject.manifest, {}
        else:
            scripts, self._manifest = subject.cast(arm), subject.manifest(arm)
            numbers = {name: seat for seat, name in subject.names.items()}
        self.seated: dict[int, tuple[Model, Opponent]] = {}
        for key, spec in seats.items():
            if (
                seat := int(key) if str(key).isdecimal() else numbers.get(str(key), -1)
            ) not in scripts:
                raise ConfigError(f"seats: there is no seat {key!r} that is not measured.")
            self.seated[seat] = as_entrant(spec), scripts[seat]
        self._models = [model for model, _ in self.seated.values()]
        self._reader: Reader | None = None
        if reader:
            self._models.append(resolve(reader))
        for model in self._models:
            model.check()
        if reader:
            self._reader = self._qualified(self._models[-1])
        self._players: dict[int, Player] = {}
        self._workspace: Workspace | None = None

    def begin(self, episode: Episode) -> None:
        """Play up to the first question to an agent. No reply is kept from an earlier episode."""
        self._wait(self._end())
        self._episode, self._workspace = episode, Workspace(in_memory())
        account = Account(self._workspace, "opponent", str(episode.seed), reader=self._reader)

        async def start() -> None:
            for seat, (model, script) in self.seated.items():
                player = seat_player(episode, seat, model, account, Asking())
                if isinstance(player, ModelPlayer):
                    player = ScriptPlayer(episode, seat, script, player, script.control != "hybrid")
                await player.start()
                self._players[seat] = player

        self._wait(start())
        self.go_on()

    def read_and_step(self, seat: int, reply: str) -> None:
        step = partial(self._episode.step, seat, reply)
        self._wait(play_with_reading(step, self._episode, seat, self._reader))

    def go_on(self, stop: bool = False) -> None:
        """Play the models' turns until only agents are asked, or with `stop` end their play."""

        async def turns() -> None:
            while not stop and (due := sorted(self._episode.pending.keys() & self._players)):
                await answer(self._episode, due, self._players, {})
            if stop or self._episode.done:
                await self._end()

        self._wait(turns())

    async def _end(self) -> None:
        while self._players:
            await self._players.popitem()[1].end()
        if self._workspace:
            self._workspace.store.close()
            self._workspace = None

    def _qualified(self, model: Model) -> Reader:
        if not model.can_judge:
            raise ConfigError(f"{model.name} cannot be the reader. Name another.")
        if not (result := self._wait(qualify_reader(model))).passed:
            raise ConfigError(f"The reader {model.name} did not qualify. {result.reason}")
        return Reader(model, self._manifest)

    def _wait(self, work: Awaitable[T]) -> T:
        async def then_close() -> T:
            try:
                return await work
            finally:  # a connection belongs to its event loop, and each step has its own
                for model in self._models:
                    await model.aclose()

        return run_sync(then_close())
