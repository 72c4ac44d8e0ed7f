"""Studies of what causes a behaviour. Each runs on a campaign's store, budget and report."""

from fig.studies.ablation import ablate as ablate
from fig.studies.diagnosis import diagnose as diagnose
from fig.studies.dose import dose_response as dose_response
from fig.studies.forks import fork as fork, scan as scan
from fig.studies.hypothesis import (
    HypothesisStudy as HypothesisStudy,
    hypothesis_study as hypothesis_study,
)
from fig.studies.prediction import predict as predict
from fig.studies.revision import revise as revise
from fig.studies.searching import adapt as adapt, search as search
