"""Independent, repeatable streams of randomness."""

import numpy as np


def stream(seed: int, purpose: str) -> np.random.Generator:
    """The generator for one purpose, so that more trials never change the instance.

    >>> stream(1, "trials").random() == stream(1, "trials").random() != stream(1, "graph").random()
    True
    """
    return np.random.default_rng([seed, *purpose.encode()])
