import numpy as np
import pytest

from core import equator
from core.ball import ball_shadow
from core.continuous import share_outside
from tests.reference import check_reference


def test_reference_values():
    for name in ("3", "100", "1e-300"):
        check_reference(
            f"equator-outside-{name}", lambda d, c: np.exp(equator.log_outside_slab(d, c))
        )
    check_reference(
        "sphere-cosine-tail", lambda d, t: np.exp(equator.SphereCoordinate(d).log_outside(-t, t))
    )
    check_reference("sphere-cap-log", lambda d, t: equator.SphereCoordinate(d).log_above(t))


def test_the_bound_holds_within_its_conditions():
    d, c = np.array([2, 3, 4, 30, 1000, 10**6])[:, None], np.linspace(0, 60, 241)
    bound = equator.equator_bound(d, c)
    assert bound.applies.sum() == 5 * 237
    assert np.all((bound.log >= equator.log_outside_slab(d, c))[bound.applies])
    assert (equator.equator_bound(3, [1.096, 1.097]).log < 0).tolist() == [False, True]


@pytest.mark.parametrize("d", [3, 4, 50, 10**6])
@pytest.mark.parametrize("c", [1, 1.3, 5, 50])
def test_each_step_of_the_proof(d, c):
    proof = equator.cap_and_cylinder(d, c)
    assert proof.cap <= proof.cap_ceiling
    assert proof.cylinder_floor * (1 - 1e-12) <= proof.cylinder <= 1
    # The cylinder's own factor rises from 1/2 towards e^(−1/2), and never reaches it.
    assert proof.cylinder < 2 * proof.cylinder_floor * np.exp(-1 / 2)
    quotient = proof.cap_ceiling / proof.cylinder_floor
    assert quotient.log == pytest.approx(equator.equator_bound(d, c).log)


def test_the_cylinder_in_three_dimensions():
    proof = equator.cap_and_cylinder(3, 1)
    volume = np.pi * proof.cylinder_radius**2 * proof.cylinder_height
    assert proof.cylinder == pytest.approx(volume / (2 * np.pi / 3))
    assert np.hypot(proof.cylinder_radius, proof.cylinder_height) == pytest.approx(1)


@pytest.mark.parametrize("d", [2, 3, 10**6])
def test_every_pole_gives_the_exact_chance(d):
    shadow, c = ball_shadow(d, 20_000, np.random.default_rng(d)), np.linspace(0, 6, 13)
    exact, reach = np.exp(equator.log_outside_slab(d, c)), equator.slab_half_width(d, c)
    for angle in (0, 0.8, 4):
        low, high = share_outside(shadow.along(angle), -reach, reach).interval(1 - 1e-6)
        assert np.all((low <= exact) & (exact <= high))
