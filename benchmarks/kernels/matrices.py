"""Dense linear algebra: random projections and low-rank photos."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse.linalg import svds
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import euclidean_distances
from sklearn.random_projection import GaussianRandomProjection

from core.arrays import Floats
from core.datasets import photo
from core.distortion import project
from core.point_sets import PointSet
from core.svd import decompose

from .contest import Contest, Job, Side, Target, relative_gap, seeded


def gram_distances(points: Floats) -> Floats:
    return np.asarray(squareform(euclidean_distances(points), checks=False))


def spread_gap(ours: Floats, theirs: Floats) -> float:
    """The two maps are independent, so only their typical distortions can agree."""
    return relative_gap(np.abs(ours - 1).mean(), np.abs(theirs - 1).mean())


def projecting(points: Floats, k: int, distances: Callable[[Floats], Floats], name: str) -> Contest:
    def with_sklearn(points: Floats) -> Floats:
        image = GaussianRandomProjection(k, random_state=2).fit_transform(points)
        return distances(image) / distances(points)

    ours = Side(lambda points: project(PointSet.of(points), k, seeded(1)).ratios, points.copy)
    return Contest(ours, [Side(with_sklearn, points.copy, name)], spread_gap, 0.1)


def projections() -> Iterator[tuple[str, Contest]]:
    rng = seeded()
    for n, d, k in (100, 500, 50), (1000, 10**4, 500):
        contest = projecting(rng.normal(size=(n, d)), k, gram_distances, "scikit-learn")
        yield f"{n:,} points, {d:,} → {k}", contest
    # scikit-learn's own distances have no correct digit within a cluster.
    clusters = rng.normal(size=(50, 2000)).repeat(20, axis=0) + rng.normal(0, 1e-9, (1000, 2000))
    contest = projecting(clusters, 500, pdist, "scikit-learn + SciPy pdist")
    # In effect there are 50 points, so two maps' typical distortions differ by about 6%.
    yield "1,000 points in 50 clusters 10⁻⁹ wide, 2,000 → 500", replace(contest, tolerance=0.25)


def compressing(image: Floats, k: int, *, factored: bool) -> Contest:
    def with_propack(image: Floats) -> Floats:
        left, values, right = svds(image, k, solver="propack", rng=2)
        return np.asarray(left * values @ right)

    def gap(ours: Floats, theirs: Floats) -> float:
        return relative_gap(*(float(np.linalg.norm(image - found)) for found in (ours, theirs)))

    if factored:
        ours = Side(lambda svd: svd.approximation(k), partial(decompose, image))
    else:
        ours = Side(lambda image: decompose(image).approximation(k), image.copy)
    peer = Side(with_propack, partial(image.astype, np.float32), "SciPy PROPACK, float32")
    return Contest(ours, [peer], gap, 1e-4)


def photos() -> Iterator[tuple[str, Contest]]:
    """A new rank reuses the factorisation, as the slider does. The hard input has none yet."""
    temple = photo("temple")
    yield "107 × 160, rank 5, already factored", compressing(temple[::4, ::4], 5, factored=True)
    yield "427 × 640, rank 20, already factored", compressing(temple, 20, factored=True)
    yield "427 × 640, rank 20, not yet factored", compressing(temple, 20, factored=False)


JOBS = [
    Job("JL, all pairs", projections, Target(2.5)),
    Job("Photo at a new rank", photos, Target(10)),
]
