"""Predicting the chance of an attempt in games that the predictor has not seen."""

from fig.studies.prediction.study import Prediction, predict

__all__ = ["Prediction", "predict"]
