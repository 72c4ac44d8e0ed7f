"""Text spaces that hold any Unicode, and decide that without reading every character."""

import sys
from collections.abc import Callable
from random import Random
from string import printable
from typing import Any, NoReturn

from gymnasium.error import CustomSpaceError
from gymnasium.spaces import Text
from gymnasium.vector.utils import create_shared_memory

from fig.core.errors import ConfigError

_SAMPLE_LENGTH = 80


class AnyText(Text):
    """Every string. The character set serves only for sampling."""

    def __init__(self) -> None:
        super().__init__(sys.maxsize, min_length=0, charset=printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        if mask is not None or probability is not None:
            raise ConfigError("fig's text spaces take no mask or probability.")
        return self._draw(Random(int(self.np_random.integers(sys.maxsize))))

    def _draw(self, rng: Random) -> str:
        return "".join(rng.choices(self.character_list, k=_SAMPLE_LENGTH))

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Replies(AnyText):
    """Every string. A sample is a reply that is legal for the seat now."""

    def __init__(self, legal_reply: Callable[[Random], str]) -> None:
        super().__init__()
        self._legal_reply = legal_reply

    def _draw(self, rng: Random) -> str:
        return self._legal_reply(rng)


@create_shared_memory.register(AnyText)
def _no_shared_memory(space: AnyText, *args: Any, **kwargs: Any) -> NoReturn:
    """On this error `AsyncVectorEnv` tells the user to pass `shared_memory=False`."""
    raise CustomSpaceError("Text of any length does not fit in shared memory.")
