"""The model that does every stage's work, with its calls kept in the run's folder."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from fig.core.errors import ConfigError
from fig.design.folder import DesignFolder
from fig.design.funnel import Loss
from fig.models import MAX_TOKENS, Model, ModelLike, resolve
from fig.plumbing.inputs import keywords
from fig.workspace import Inquiry, Unusable, Workspace
from fig.workspace.asking import Fields

T = TypeVar("T")

ROLE = "designer"


@cache
def prompt(name: str) -> str:
    return (Path(__file__).with_name("prompts") / f"{name}.md").read_text("utf-8")


def able(spec: ModelLike, role: str) -> Model:
    """The model for the role of designer or reviewer, if it is strong enough and can be called."""
    if not (model := resolve(spec)).can_judge:
        raise ConfigError(f"{model.name} is too weak to {role[:-2]}. Name a stronger --{role}.")
    model.check()
    return model


def inquiry(
    model: Model, stage: str, task: str, shared: str, seed: int = 0, max_tokens: int = MAX_TOKENS
) -> Inquiry:
    """What all of a stage's tasks have in common goes in `shared`, where caches can hit it."""
    system = {"role": "system", "content": f"{prompt(stage)}\n{shared}".strip()}
    return Inquiry(model, [system, {"role": "user", "content": task}], seed, max_tokens=max_tokens)


class Designer:
    def __init__(
        self,
        workspace: Workspace,
        model: Model,
        reviewer: Model,
        folder: DesignFolder,
        max_tokens: int,
    ) -> None:
        self.folder, self.funnel, self.max_tokens = folder, folder.funnel, max_tokens
        self.model = cache(
            lambda stage: workspace.wrap(
                reviewer if stage == "reviewer" else model, ROLE, f"design/{stage}"
            )
        )
        self.reviewer = partial(self.inquiry, "reviewer")
        # A stage that has failed gets another seed, and so is asked afresh.
        self._seeds = Counter(each.stage for each in self.funnel.losses if each.failed)

    def inquiry(self, stage: str, task: str, shared: str = "") -> Inquiry:
        return inquiry(self.model(stage), stage, task, shared, self._seeds[stage], self.max_tokens)

    async def answer(
        self, stage: str, task: str, read: Callable[[Fields], T], shared: str = ""
    ) -> T:
        """For a stage that all candidates depend on, so that its failure ends the command."""
        try:
            return await self.inquiry(stage, task, shared).answer(read)
        except Unusable as error:
            self.funnel.losses.append(Loss(stage, str(error), failed=True))
            advice = "Try again, or name another designer."
            raise Unusable(f"The {stage} stage failed: {error}. {advice}", error.cause) from None

    async def games(self, stage: str, task: str, build: Callable[..., T], shared: str) -> list[T]:
        """The usable entries of a reply's list of games. The others are noted as lost."""

        def read(fields: Fields) -> list[T]:
            if not isinstance(entries := fields.get("games"), list):
                raise ConfigError('"games" must be a list')
            kept, lost = [], []
            for entry in entries:
                try:
                    kept.append(build(**keywords(entry, "game")))
                except ConfigError as error:
                    lost.append(str(error))
            if not kept:
                raise ConfigError(next(iter(lost), "list at least one game"))
            self.lose(stage, *lost)
            return kept

        return await self.answer(stage, task, read, shared)

    def lose(self, stage: str, *reasons: str) -> None:
        losses = (Loss(stage, reason) for reason in reasons)
        self.funnel.losses += [each for each in losses if each not in self.funnel.losses]
