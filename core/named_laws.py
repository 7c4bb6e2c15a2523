"""The eleven families by name, built from one set of parameters."""

from collections.abc import Callable
from inspect import signature

from .continuous_laws import ChiSquare, Exponential, Gamma, Gaussian, Laplace, Uniform
from .discrete_laws import Bernoulli, Binomial, Geometric, NegativeBinomial, Poisson
from .laws import Family

_MAKERS: dict[str, Callable[..., Family]] = {
    "bernoulli": Bernoulli,
    "binomial": Binomial,
    "geometric": lambda p: Geometric(p),
    "geometric-trials": lambda p: Geometric(p, count_trials=True),
    "poisson": Poisson,
    "negative-binomial": lambda n, p: NegativeBinomial(n, p),
    "uniform": lambda mu, scale: Uniform(round(mu - scale, 12), round(mu + scale, 12)),
    "exponential": Exponential,
    "chi-square": lambda n: ChiSquare(n),
    "gamma": Gamma,
    "gaussian": lambda mu, scale: Gaussian(mu, scale),
    "laplace": lambda mu, scale: Laplace(mu, scale),
}
# The parameters that each family takes.
USES = {name: tuple(signature(maker).parameters) for name, maker in _MAKERS.items()}


def named(family: str, **parameters: float) -> Family:
    """The law of that name. It ignores the parameters that it has no use for.

    >>> named("gamma", shape=4, rate=2, p=0.5)
    Gamma(shape=4, rate=2)
    """
    return _MAKERS[family](*(parameters[name] for name in USES[family]))
