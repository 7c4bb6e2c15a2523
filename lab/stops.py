"""The round numbers at which a slider stops."""

import functools
import math
from collections.abc import Iterator

MOST_STOPS = 105

# Leading digits within one decade, from finest to coarsest.
_LADDERS = (
    [*range(10, 100)],
    [*range(10, 20), *range(20, 50, 2), *range(50, 100, 5)],
    [*range(10, 20, 2), *range(20, 50, 5), *range(50, 100, 10)],
    [10, 15, 20, 30, 40, 50, 70],
    [10, 20, 50],
    [10],
)


@functools.lru_cache(maxsize=1024)
def round_stops(low: float, high: float, *, log: bool, unit: float = 0) -> tuple[float, ...]:
    """About 100 stops at most, with both ends; multiples of `unit`, if there is one.

    >>> round_stops(0, 1, log=False)[:3], round_stops(1, 10**6, log=True, unit=1)[9:14]
    ((0, 0.01, 0.02), (10, 12, 14, 16, 18))
    """
    if high <= low:
        return (low,)
    if unit and (high - low) / unit < MOST_STOPS:
        count = round((high - low) / unit)
        return tuple(round(low + unit * step, 12) for step in range(count + 1))
    for candidates in _logarithmic(low or unit, high) if log else _linear(low, high, unit):
        rounded = {round(unit * round(x / unit), 12) if unit else x for x in candidates}
        inside = sorted(x for x in rounded if low < x < high)
        if len(inside) + 2 <= MOST_STOPS:
            break
    return (low, *inside[:: len(inside) // MOST_STOPS + 1], high)


def _linear(low: float, high: float, unit: float) -> Iterator[list[float]]:
    exponent = math.floor(math.log10((high - low) / MOST_STOPS))
    for digit in (1, 2, 5, 10, 20):
        step = digit * 10.0**exponent
        if step >= unit:
            multiples = range(math.floor(low / step), math.ceil(high / step))
            yield [float(f"{digit * k}e{exponent}") for k in multiples]


def _logarithmic(low: float, high: float) -> Iterator[list[float]]:
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
    for ladder in _LADDERS:
        yield [float(f"{digits}e{decade - 1}") for decade in decades for digits in ladder]
