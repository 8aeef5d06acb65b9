"""Write players, run experiments and load results. All the work is the magure program's."""

from ._functions import Answer, Facts, Function, Question, serve
from ._program import MagureError, Stopped
from ._runs import Comparison, Row, Run, compare, probe, rate, run

__all__ = [
    "Answer",
    "Comparison",
    "Facts",
    "Function",
    "MagureError",
    "Question",
    "Row",
    "Run",
    "Stopped",
    "compare",
    "probe",
    "rate",
    "run",
    "serve",
]
