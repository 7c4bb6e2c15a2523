"""The vocabulary in which experiments are declared. Everything else is derived from them."""

# Lazily, so that listing the experiments does not load NumPy.
lazy from . import networks, readers
lazy from .charts import Axis, Chart, diagram, picture_chart
lazy from .data import Data
lazy from .declaration import Frame, experiment
lazy from .exercises import Calculation, Challenge
lazy from .marks import (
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
lazy from .parameters import Choice, Integer, Matrix, Real, Switch, Text, Vertices
lazy from .rasters import cloud

__all__ = [
    "Axis", "Band", "Bars", "Bound", "Calculation", "Challenge", "Chart", "Choice", "Curve", "Data",
    "Exact", "Frame", "Integer", "Label", "Limit", "Line", "Mark", "Matrix", "Picture", "Points",
    "Real", "Segments", "Simulated", "Switch", "Text", "Vertices", "cloud", "diagram", "experiment",
    "networks", "picture_chart", "readers",
]  # fmt: skip
