"""A model described as data, as it appears in a campaign file."""

import re
from typing import Any, Self
from urllib.parse import urlsplit

from pydantic import (
    ConfigDict,
    Field,
    JsonValue,
    field_validator,
    model_validator,
)

from fig.core.config import Config
from fig.models.base import Model, Price
from fig.models.secrets import holds_a_key, shows_a_key
from fig.plumbing.inputs import objects_within

_MILLION = 1e6
_SET_BY_FIG = {"model", "messages", "stream", "n", "seed", "api_base", "base_url", "timeout"}
_SECRET_SETTING = re.compile(
    r"((api|access|private).?key|secret|password|credentials|authorization|headers"
    r"|(?<![be]os)(?<!pad)[_-]token|^token)$",
    re.IGNORECASE,
)


class PricePerMillion(Config):
    """Dollars for a million tokens. Cached input costs the same as other input unless given."""

    model_config = ConfigDict(hide_input_in_errors=True)  # a misplaced key must not be shown

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached: float | None = Field(default=None, ge=0)

    def per_token(self) -> Price:
        cached = self.input if self.cached is None else self.cached
        return Price(self.input / _MILLION, cached / _MILLION, self.output / _MILLION)


class ModelSpec(Config):
    """A model's name and how to reach it. It is stored with a run, so it never holds a key."""

    model_config = ConfigDict(hide_input_in_errors=True)  # a misplaced key must not be shown

    name: str = Field(min_length=1, description="A litellm name, or hf/REPO for a local model.")
    label: str | None = Field(default=None, description="What results call the model.")
    system: str = Field(default="", description="A system prompt or persona, for a seat it fills.")
    base_url: str | None = Field(default=None, description="The endpoint, if not the usual one.")
    api_key_env: str | None = Field(
        default=None,
        pattern=r"^[A-Z_][A-Z0-9_]*$",
        description="The name of the environment variable that holds the key.",
    )
    legal_schema: bool = Field(default=False, description="Hold its replies to the legal moves.")
    price: PricePerMillion | None = None
    unlisted: bool = Field(default=False, description="Accept a name that the price table lacks.")
    timeout: float = Field(default=600, gt=0, description="Seconds to wait for each attempt.")
    attempts: int = Field(default=10, ge=1, description="Tries before a call counts as blocked.")
    settings: dict[str, JsonValue] = Field(
        default_factory=dict, description="Extra provider settings, such as reasoning_effort."
    )

    @field_validator("base_url")
    @classmethod
    def _plain_url(cls, url: str | None) -> str | None:
        if url is not None:
            check_url(url)
        return url

    @field_validator("settings")
    @classmethod
    def _safe_settings(cls, settings: dict[str, JsonValue]) -> dict[str, JsonValue]:
        for key in (key for each in objects_within(settings) for key in each):
            if _SECRET_SETTING.search(key):
                raise ValueError(f"{key} would be stored with the run; use api_key_env")
        for key, value in settings.items():
            is_cap = key in ("max_tokens", "max_completion_tokens") and value is not None
            if is_cap and not (type(value) is int and value > 0):
                raise ValueError(f"{key} must be a whole number above 0")
            if key in _SET_BY_FIG:
                raise ValueError(f"{key} cannot be set here")
        return settings

    @model_validator(mode="after")
    def _holds_no_key(self) -> Self:
        holds_a_key(self.api_key_env)
        for field, value in self:
            if shows_a_key(str(value)):
                raise ValueError(f"{field} holds a key, which would be stored; use api_key_env")
        return self


class SpecifiedModel(Model):
    """A model that its spec describes in full."""

    def __init__(self, spec: ModelSpec) -> None:
        self.spec, self.name, self.system = spec, spec.label or spec.name, spec.system

    @property
    def identity(self) -> dict[str, Any]:
        return super().identity | {"name": self.spec.name}

    @property
    def spec_data(self) -> dict[str, Any]:
        label = None if self.name == self.spec.name else self.name
        spec = self.spec.model_copy(update={"label": label, "system": self.system})
        return spec.model_dump(mode="json", exclude_defaults=True)


def check_url(url: str) -> None:
    """Refuse a base URL that is not a web address, or that could hold a key."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("a base URL looks like http://127.0.0.1:8080/v1")
    if parts.username or parts.password or parts.query:
        raise ValueError("a base URL cannot hold a login or a query; use api_key_env for the key")
