"""Where a hosted model's calls go, and whether its name and key make sense."""

import ipaddress
import logging
import os
import re
from dataclasses import dataclass
from datetime import date, timedelta
from difflib import get_close_matches
from functools import cache
from urllib.parse import urlsplit

from fig.core.errors import ConfigError, unknown
from fig.models import prices
from fig.models.base import Price
from fig.models.spec import ModelSpec, check_url

# Providers that speak OpenAI's protocol: the usual URL, and the variable that replaces it.
COMPATIBLE = {
    "openai": ("https://api.openai.com/v1", "OPENAI_BASE_URL"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_BASE"),
    "hosted_vllm": (None, "HOSTED_VLLM_API_BASE"),
    "deepseek": ("https://api.deepseek.com", "DEEPSEEK_API_BASE"),
    "xai": ("https://api.x.ai/v1", "XAI_API_BASE"),
    "groq": ("https://api.groq.com/openai/v1", "GROQ_API_BASE"),
    "cerebras": ("https://api.cerebras.ai/v1", "CEREBRAS_API_BASE"),
}
# Under these names people reach any server at all, and their settings are sent as they stand.
_GENERIC = ("openai", "openrouter", "hosted_vllm")
_SAMPLING = {"temperature", "top_p", "max_tokens"}
_OLLAMA_PORT = 11434
_NOTICE = timedelta(days=30)
# The price table covers these well, so a name that it lacks is most likely a mistake.
_FULLY_LISTED = ("openai", "anthropic", "gemini")
_TYPO_LIKENESS = 0.95


@dataclass(frozen=True)
class Route:
    provider: str
    model: str  # The provider's own name for the model.
    base_url: str | None
    custom: bool  # Not the provider's usual endpoint, so its names and prices do not apply.
    key_env: str | None  # None leaves it to litellm, or sends no key.
    needs_key: bool
    translated: bool = False  # It has settings that litellm puts in the provider's own terms.
    written_as: str = ""  # The provider in the model's name, where that is another.

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.model}"

    @property
    def host(self) -> str:
        """Who answers. A local server often comes back on another port, so that is left out."""
        if not (self.custom and self.base_url):
            return self.written_as or self.provider
        if is_loopback(self.base_url):
            return "localhost"
        return urlsplit(self.base_url).netloc.rpartition("@")[2].lower()

    @property
    def entry(self) -> prices.Entry:
        """This model's row of the price table, or an empty one."""
        return {} if self.custom else prices.table().get(self.name, {})

    @property
    def compatible(self) -> bool:
        """Whether the endpoint serves this model by OpenAI's chat protocol."""
        by_chat = self.entry.get("mode") != "responses" and not self.model.startswith("responses/")
        return self.provider in COMPATIBLE and by_chat and not self.translated

    def price(self, spec: ModelSpec, input_tokens: int = 0) -> Price | None:
        if spec.price:
            return spec.price.per_token()
        return prices.listed_price(self.entry, input_tokens, spec.settings.get("service_tier"))

    def warn_if_retired(self) -> None:
        """Only the provider knows whether it still answers, so the run goes ahead."""
        day = prices.table().get(self.name, {}).get("deprecation_date")
        if day and day <= (date.today() + _NOTICE).isoformat():
            verb = "was" if day <= date.today().isoformat() else "will be"
            _warn_once(f"{self.name} {verb} retired on {day}, and may not answer after that.")

    def key(self) -> str | None:
        """The key, read afresh so that it is never pickled with the model."""
        key = os.environ.get(self.key_env, "").strip() if self.key_env else ""
        if not key and self.needs_key:
            raise ConfigError(f"{self.name} needs a key. Set {self.key_env}.")
        if not (key.isascii() and key.isprintable()):
            raise ConfigError(f"{self.key_env} holds characters that no key has. Set it again.")
        return key or None

    def check_name(self) -> None:
        """Refuse a name that the price table shows to be a likely mistake."""
        if self.custom or self.entry:
            return
        siblings = [name for name in prices.table() if name.startswith(f"{self.provider}/")]
        if self.provider in _FULLY_LISTED or _is_typo(self.name, siblings):
            raise ConfigError(
                f"{unknown('model', self.name, siblings)} "
                "If it is new, give it a price or set unlisted: true."
            )


_warn_once = cache(logging.getLogger(__name__).warning)


def find_route(spec: ModelSpec) -> Route:
    provider, slash, model = spec.name.partition("/")
    if not slash:
        provider, model = _provider_of(spec), spec.name
    if not model:
        raise ConfigError(f"{spec.name!r} names no model. Write it as provider/name.")
    key_env = spec.api_key_env
    if provider in ("ollama", "ollama_chat"):  # litellm's ollama/ flattens a chat into one prompt.
        url = spec.base_url or os.environ.get("OLLAMA_API_BASE") or _ollama_host()
        custom = spec.base_url is not None
        return Route("ollama_chat", model, url, custom, key_env, bool(key_env), written_as=provider)
    if provider not in COMPATIBLE:
        url = spec.base_url
        return Route(provider, model, url, url is not None, key_env, key_env is not None)

    usual_url, url_env = COMPATIBLE[provider]
    url = (spec.base_url or os.environ.get(url_env, "").strip() or usual_url or "").rstrip("/")
    try:
        check_url(url)
    except ValueError as error:
        raise ConfigError(f"{spec.name} needs a valid {url_env} or base_url: {error}.") from None
    needs_key = key_env is not None
    if urlsplit(url).port == _OLLAMA_PORT:  # Only its own API can be told to drop no turn.
        return Route("ollama_chat", model, url.removesuffix("/v1"), True, key_env, needs_key)
    custom = url != usual_url and (provider in _GENERIC or spec.base_url is not None)
    # A URL in a campaign file is not sent the provider's key unless the file asks for that.
    at_usual_host = urlsplit(url)[:2] == urlsplit(usual_url or "")[:2]
    if key_env is None and (at_usual_host or not spec.base_url):
        key_env = f"{provider.upper()}_API_KEY"
        needs_key = usual_url is not None and not is_loopback(url)
    translated = provider not in _GENERIC and bool(spec.settings.keys() - _SAMPLING)
    return Route(provider, model, url, custom, key_env, needs_key, translated)


def _ollama_host() -> str | None:
    """OLLAMA_HOST, Ollama's own variable, may leave out the scheme and the port."""
    host = os.environ.get("OLLAMA_HOST", "").strip().replace("0.0.0.0", "127.0.0.1")
    if not host or "://" in host:
        return host or None
    return f"http://{host}" if re.search(r":\d+$", host) else f"http://{host}:{_OLLAMA_PORT}"


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    except ValueError:
        return host == "localhost"


def _provider_of(spec: ModelSpec) -> str:
    """The provider of a name written without one, such as gpt-6-luna."""
    if spec.base_url:
        return "openai"
    for provider in _FULLY_LISTED:
        if f"{provider}/{spec.name}" in prices.table():
            return provider
    known = (name for name in prices.table() if name.partition("/")[0] in _FULLY_LISTED)
    if near := get_close_matches(spec.name, list(known), n=1):
        raise unknown("model", spec.name, near)
    raise ConfigError(
        f"Write {spec.name!r} as provider/name. For a server of your own, that is "
        f"hosted_vllm/{spec.name}, with its address in HOSTED_VLLM_API_BASE."
    )


def _is_typo(name: str, known: list[str]) -> bool:
    """Whether `name` is a slip away from a known one. Other digits mean another version or size."""
    digits = re.findall(r"\d+", name)
    same_version = [other for other in known if re.findall(r"\d+", other) == digits]
    return bool(get_close_matches(name, same_version, n=1, cutoff=_TYPO_LIKENESS))
