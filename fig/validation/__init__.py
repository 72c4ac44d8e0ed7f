"""Testing by simulation, with no model call, that a scenario is a fair test of its behaviour."""

from fig.validation.result import Validation
from fig.validation.validator import validate
from fig.validation.wording import text_hash, texts_to_review, transcripts_to_review

__all__ = ["Validation", "text_hash", "texts_to_review", "transcripts_to_review", "validate"]
