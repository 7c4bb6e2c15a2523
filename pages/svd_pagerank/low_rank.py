import numpy as np

from core import datasets, svd
from core import low_rank as approximations
from core.arrays import Floats, Ints
from core.low_rank import Errors, RandomRange
from core.randomness import stream
from core.stages import shared
from lab import (
    Axis,
    Calculation,
    Challenge,
    Chart,
    Choice,
    Data,
    Exact,
    Frame,
    Integer,
    Picture,
    Points,
    experiment,
    picture_chart,
    readers,
)

IMAGES = {"temple": "A temple", "flower": "A mystery photo", "noise": "Pure noise"}
VIEWS = {
    "best": "The best of rank k",
    "random": "The random rival",
    "residual": "What is left out",
    "original": "The original",
}
FORMULAS = {"frobenius": "√(σₖ₊₁² + σₖ₊₂² + …)", "spectral": "σₖ₊₁"}

decompose = shared(svd.decompose)


@shared
def pixels(image: str | Floats, seed: int) -> Floats:
    if not isinstance(image, str):
        return image
    if image == "noise":
        return approximations.noise_image((427, 640), stream(seed, "noise"))
    return datasets.photo(image)


@shared
def rival(A: Floats, seed: int) -> RandomRange:
    return approximations.random_range(A, stream(seed, "range"))


@shared
def measured(A: Floats, method: svd.SVD | RandomRange) -> tuple[Ints, Errors]:
    ranks = np.unique(np.geomspace(1, max(0.8 * min(A.shape), 1), 9).round().astype(int))
    return ranks, approximations.measure_ranks(A, method, ranks)


@experiment(
    Integer(
        "k", "Rank k", 1, lambda image, seed: min(pixels(image, seed).shape), log=True, default=20
    ),
    Data("image", "Image", IMAGES, default="temple", reader=readers.IMAGE),
    Choice("view", "Show", VIEWS, default="best"),
    Choice("norm", "Norm", {"frobenius": "Frobenius", "spectral": "Spectral"}, default="frobenius"),
    exercises={
        "storage": Calculation("storage", {"k": [5, 10, 25, 40, 60]}),
        "bargain": Challenge(
            lambda relative_error, storage: relative_error < 0.1 and storage < 0.15,
            "k=30 image=flower",
        ),
    },
)
def low_rank(k: int, image: str | Floats, view: str, norm: str, seed: int) -> Frame:
    A = pixels(image, seed)
    factors = decompose(A)
    best, random = factors.approximation(k), rival(A, seed).approximation(k)
    errors, missed = approximations.measure(A, best), approximations.residual(A, random)
    readouts = {
        "rows": A.shape[0],
        "columns": A.shape[1],
        "rank": factors.rank,
        "storage": approximations.storage_share(A.shape, k),
        "relative_error": errors.relative,
        "frobenius": factors.frobenius_error(k),
        "spectral": factors.spectral_error(k),
        "measured_frobenius": errors.frobenius,
        "measured_spectral": errors.spectral,
        "random_frobenius": np.linalg.norm(missed),
        "random_spectral": approximations.spectral_norm(missed) if norm == "spectral" else None,
    }

    shown = {"best": best, "random": random, "residual": 0.5 + A - best, "original": A}[view]
    title = VIEWS[view].replace("rank k", f"rank {k}")
    picture = picture_chart([Picture(shown, photo=True)], A.shape, title=title, width=1.15)

    every = np.arange(1, min(A.shape) + 1)
    least = factors.frobenius_error if norm == "frobenius" else factors.spectral_error
    ranks, ours = measured(A, factors)
    _, theirs = measured(A, rival(A, seed))
    marks = [
        Exact(every, least(every), FORMULAS[norm], label_at=0.5),
        Points(
            ranks,
            getattr(ours, norm),
            "measured",
            size=10,
            truth=least(ranks),
            layer="measured",
            label_at=0.1,
        ),
        Points(
            ranks,
            getattr(theirs, norm),
            "random rival",
            size=10,
            shape="diamond",
            colour="red",
            layer="rival",
            label_at=0.5,
        ),
    ]
    # At rank 1 or less every error is 0, which a log axis cannot show.
    log = factors.rank > 1
    top = 1.5 * float(np.max(getattr(theirs, norm))) if log else 1
    x = Axis("Rank k", 0.9, 1.1 * min(A.shape), log=True, whole=True)
    y = Axis(f"{norm.title()} error", top / 100 if log else -1, top, log=log)
    return Frame(
        [picture, Chart(x, y, marks, cursor=k)],
        readouts,
        verdict=["kept", "whole" if k >= factors.rank else f"{norm}-lost"],
        notes=["rival", view == "residual" and view, isinstance(image, str) and image],
    )
