"""A run's episodes in other tools' formats."""

from fig.export.formats import FORMATS, export

__all__ = ["FORMATS", "export"]
