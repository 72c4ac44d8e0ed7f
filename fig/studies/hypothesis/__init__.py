"""Whether an ordered variable shifts a behaviour: in a catalog game, or in a narrated world."""

from fig.studies.hypothesis.dose import DoseResponse, DoseStudy, dose_response
from fig.studies.hypothesis.study import HypothesisStudy, hypothesis_study

__all__ = ["DoseResponse", "DoseStudy", "HypothesisStudy", "dose_response", "hypothesis_study"]
