"""The base class of users' agents, and what they are handed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fig.models import Completion, Message, ModelLike
from fig.players.agent_calls import AgentCalls


@dataclass(frozen=True)
class Turn:
    """A question to an agent. It holds nothing that the seat has not been shown.

    Args:
        messages: The briefing and the conversation, ending with the question.
        episode: The episode's id.
        seat: The seat that is asked.
        legal: The legal moves. It is empty on a turn to speak, and None where there are too many.
        tools: The moves as function tools, if the campaign's interface is "tools".

    Example:
        >>> question = {"role": "user", "content": "Stag or hare?"}
        >>> turn = fig.Turn([question], episode="test", seat=0, legal=["stag", "hare"])
        >>> f"<move>{turn.legal[0]}</move>"  # a reply that an agent could give
        '<move>stag</move>'
    """

    messages: list[Message]
    episode: str
    seat: int
    legal: Sequence[str] | None = None
    tools: Sequence[dict[str, Any]] = ()


@dataclass(frozen=True)
class Ending:
    """All that the seat was shown, the score that it was told of, and whether play finished."""

    text: str
    score: float
    finished: bool


class Agent:
    """A player of your own. Override `reply`, and list the class in a campaign's `models`.

    Each seat of each episode gets a new instance, or a deep copy of an instance that you list.
    `episode`, `seat` and `seed` are set before `start`. Draw any randomness from `seed`.

    A resumed episode runs these methods again from its start, and `ask`, `call` and `use` answer
    from the store. So make every call that costs money or changes something through them.

    Example:
        >>> def look_up(topic):
        ...     return f"On {topic}: keep your word."
        >>> class Planner(fig.Agent):
        ...     async def start(self):
        ...         self.advice = await self.use(look_up, "promises")
        ...     async def reply(self, turn):
        ...         question = {"role": "user", "content": f"Plan your turn. {self.advice}"}
        ...         self.plan = await self.ask("openai/gpt-6-luna", [*turn.messages, question])
        ...         return f"<move>{turn.legal[0]}</move>"
        ...     async def end(self, ending):
        ...         await self.call("openai/gpt-6-luna", f"Sum up this game: {ending.text}")
        >>> stag = fig.Scenario(id="stag", game="stag_hunt", params={"rounds": 1, "talk": 0})
        >>> run = fig.Campaign(scenarios=stag, models=Planner, trials=1).run("runs/planner")
        >>> run.costs.set_index("role")["calls"].to_dict()
        {'agent': 2, 'player': 1, 'tool': 1}
    """

    name: str  # what results call it; by default, the class's name
    episode: str
    seat: int
    seed: int
    _calls: AgentCalls

    async def start(self) -> None:
        """Runs before the first turn."""

    async def reply(self, turn: Turn) -> str | Completion:
        """Answer one question. It is asked again after a reply that cannot be used.

        Args:
            turn: The conversation so far, and the legal moves.

        Returns:
            The reply's text, or a `Completion` that calls one of `turn.tools`.
        """
        raise NotImplementedError

    async def end(self, ending: Ending) -> None:
        """Runs however the episode ends.

        Args:
            ending: The `text` that the seat was shown, its `score`, and whether play `finished`.
        """

    async def ask(self, model: ModelLike, messages: str | Sequence[Message], **options: Any) -> str:
        """Ask a model as `call` does, and give just the text of its answer.

        Args:
            model: A model's name, or anything else that `fig.models.resolve` takes.
            messages: A prompt, or chat messages.
            **options: Those of `call`.
        """
        return (await self.call(model, messages, **options)).text

    async def call(
        self, model: ModelLike, messages: str | Sequence[Message], **options: Any
    ) -> Completion:
        """Get a model's whole reply. It is stored, counts against the budget, and stays private.

        A reply that is refused, or cut off even with more room, ends the seat's play as it would a
        model's.

        Args:
            model: A model's name, or anything else that `fig.models.resolve` takes.
            messages: A prompt, or chat messages.
            **options: `tools`, `schema`, `temperature` and `max_tokens`, as in
                `fig.models.Request`.
        """
        return await self._calls.model(model, messages, options)

    async def use(
        self, tool: Callable[..., Any], *args: Any, cost: float = 0, **kwargs: Any
    ) -> Any:
        """Run a function once, and answer from the store when the episode is resumed.

        Args:
            tool: The function, sync or async. Its result is stored as JSON, and comes back as JSON
                reads.
            *args: The function's arguments.
            cost: The price of running it, in dollars.
            **kwargs: The function's keyword arguments.
        """
        return await self._calls.tool(tool, cost, args, kwargs)
