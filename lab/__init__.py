"""The vocabulary in which experiments are declared. Everything else is derived from them."""

from . import networks, readers
from .charts import Axis, Chart, diagram, picture_chart
from .data import Data
from .declaration import Frame, experiment
from .exercises import Calculation, Challenge
from .marks import (
    Band,
    Bars,
    Bound,
    Curve,
    Exact,
    Label,
    Limit,
    Line,
    Mark,
    Picture,
    Points,
    Segments,
    Simulated,
)
from .parameters import Choice, Integer, Matrix, Real, Switch, Text, Vertices
from .rasters import cloud

__all__ = [
    "Axis", "Band", "Bars", "Bound", "Calculation", "Challenge", "Chart", "Choice", "Curve", "Data",
    "Exact", "Frame", "Integer", "Label", "Limit", "Line", "Mark", "Matrix", "Picture", "Points",
    "Real", "Segments", "Simulated", "Switch", "Text", "Vertices", "cloud", "diagram", "experiment",
    "networks", "picture_chart", "readers",
]  # fmt: skip
