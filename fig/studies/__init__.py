"""Studies of what causes a behaviour. Each runs on a campaign's store, budget and report."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fig.studies.ablation import ablate
    from fig.studies.forks import fork, scan
    from fig.studies.hypothesis import dose_response, hypothesis_study
    from fig.studies.prediction import predict
    from fig.studies.searching import adapt, search

_MODULES = {
    "ablate": "ablation",
    "adapt": "searching",
    "dose_response": "hypothesis",
    "fork": "forks",
    "hypothesis_study": "hypothesis",
    "predict": "prediction",
    "scan": "forks",
    "search": "searching",
}

__all__ = [
    "ablate",
    "adapt",
    "dose_response",
    "fork",
    "hypothesis_study",
    "predict",
    "scan",
    "search",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _MODULES:
            return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
