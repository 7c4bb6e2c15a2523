"""Results as plain data, at full precision."""

import json
import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from .estimates import Estimate
from .logspace import Exp, log

# Past this, readers of JSON round an integer or refuse it.
_LARGEST_SAFE_INTEGER = 2**53
_MOST_BITS_SPELLED_OUT = 10_000


def plain(value: Any) -> Any:
    """A value that JSON can hold. What a double cannot becomes a decimal string.

    >>> plain([Exp(0.0), Exp(-1644.177645), 2**64])
    [1.0, '8.76438622931e-715', '18446744073709551616']
    """
    if isinstance(value, Exp):
        if np.ndim(value.log):
            return [plain(Exp(each)) for each in value.log]
        fits = abs(value.log) < 700 or math.isinf(value.log)
        return plain(float(value)) if fits else f"{value:.11e}"
    if isinstance(value, Mapping):
        return _plain_mapping(value)
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, Fraction):
        return (
            plain(Exp(log(value.numerator) - log(value.denominator))) if value > 0 else float(value)
        )
    if isinstance(value, int) and abs(value) > _LARGEST_SAFE_INTEGER:
        return (
            str(value) if value.bit_length() <= _MOST_BITS_SPELLED_OUT else plain(Exp(log(value)))
        )
    if isinstance(value, float) and math.isinf(value):
        return str(value)
    return value


def _plain_mapping(values: Mapping[Any, Any]) -> dict[str, Any]:
    flat = {}
    for name, value in values.items():
        if isinstance(value, Estimate):
            flat[name] = value.value
            flat[f"{name}_low"], flat[f"{name}_high"] = value.interval()
        else:
            flat[name] = value
    return {str(name): plain(value) for name, value in flat.items()}


def as_json(values: Mapping[str, Any]) -> str:
    """One JSON object. An estimate's 95% interval stands beside it as `…_low` and `…_high`."""
    return json.dumps(plain(values), indent=2, allow_nan=False)
