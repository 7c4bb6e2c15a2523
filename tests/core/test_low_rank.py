import numpy as np
import pytest
from PIL import Image
from scipy.linalg import hilbert

from core import datasets, low_rank
from core.errors import InputError
from core.svd import decompose
from tests.reference import check_reference, public_file


def test_reference_values():
    def measured(A, k):
        return low_rank.measure(np.array(A), decompose(A).approximation(k))

    check_reference("singular-value-1", lambda A: decompose(A).values[0])
    check_reference("singular-value-1", lambda A: low_rank.spectral_norm(np.array(A)))
    check_reference("rank-2-spectral-error", lambda A, k: decompose(A).spectral_error(k))
    check_reference("rank-2-spectral-error", lambda A, k: measured(A, k).spectral)
    check_reference("rank-2-frobenius-error", lambda A, k: decompose(A).frobenius_error(k))
    check_reference("rank-2-frobenius-error", lambda A, k: measured(A, k).frobenius)
    check_reference("hilbert-smallest-singular-value", lambda n: decompose(hilbert(n)).values[-1])


@pytest.mark.parametrize(("n", "d", "rank"), [(1, 1, 1), (1, 6, 1), (9, 5, 5), (5, 9, 3)])
def test_the_decomposition(n, d, rank):
    rng = np.random.default_rng(n)
    matrix = rng.normal(size=(n, rank)) @ rng.normal(size=(rank, d))
    svd = decompose(matrix)
    assert svd.rank == svd.rank_for(0) == rank
    assert sum(map(svd.layer, range(rank))) == pytest.approx(matrix)
    assert matrix @ svd.right == pytest.approx(svd.left * svd.values)
    assert matrix.T @ svd.left == pytest.approx(svd.right * svd.values)
    assert svd.left.T @ svd.left == pytest.approx(np.eye(min(n, d)))
    assert svd.captured(99) == pytest.approx(np.sum(matrix**2))
    assert decompose(-matrix).right[:, :rank] == pytest.approx(svd.right[:, :rank])

    rotation, _ = np.linalg.qr(rng.normal(size=(n, n)))
    assert decompose(rotation @ matrix).frobenius_error(0) == pytest.approx(svd.frobenius_error(0))


@pytest.mark.parametrize("name", ["temple", "flower", "noise"])
def test_eckart_young_on_pictures(name):
    rng = np.random.default_rng(0)
    image = low_rank.noise_image((300, 250), rng) if name == "noise" else datasets.photo(name)
    svd, ranks = decompose(image), np.array([0, 1, 7, 60, 249])
    best = low_rank.measure_ranks(image, svd, ranks)
    rival = low_rank.measure_ranks(image, low_rank.random_range(image, rng), ranks)
    assert best.spectral == pytest.approx(svd.spectral_error(ranks), rel=1e-8)
    assert best.relative == pytest.approx(svd.relative_error(ranks), rel=1e-8)
    assert np.all(rival.spectral[1:] > best.spectral[1:])
    assert np.all(rival.frobenius[1:] > best.frobenius[1:])
    k = svd.rank_for(0.1)
    assert svd.relative_error(k) <= 0.1 < svd.relative_error(k - 1)


def test_the_rival_projects_on_the_range_of_a_times_g():
    matrix = np.random.default_rng(0).normal(size=(12, 8))
    sketch = matrix @ np.random.default_rng(1).standard_normal((8, 8))[:, :3]
    rival = low_rank.random_range(matrix, np.random.default_rng(1))
    assert rival.approximation(3) == pytest.approx(sketch @ np.linalg.pinv(sketch) @ matrix)


@pytest.mark.parametrize("shape", [(5, 4), (300, 400)])
def test_a_black_image(shape):
    black = np.zeros(shape)
    svd = decompose(black)
    assert (svd.rank, svd.rank_for(0.1), svd.relative_error(2)) == (0, 0, None)
    for method in svd, low_rank.random_range(black, np.random.default_rng(0)):
        errors = low_rank.measure(black, method.approximation(2))
        assert (errors.spectral, errors.frobenius, errors.relative) == (0, 0, None)


def test_storage_breaks_even():
    shape = (427, 640)
    k = low_rank.break_even_rank(shape)
    assert low_rank.storage_share(shape, k) <= 1 < low_rank.storage_share(shape, k + 1)


def test_the_camera_photo():
    with Image.open(public_file("files/camera.png")) as image:
        svd = decompose(np.asarray(image))
    expected = [0.3604489, 0.2822642, 0.1720141, 0.1012078, 0.0635654]
    assert svd.relative_error([1, 2, 5, 20, 50]) == pytest.approx(expected, rel=1e-6)


def test_built_in_data_is_scikit_learns():
    from sklearn.datasets import load_digits

    for ours, theirs in zip(datasets.digits(), load_digits(return_X_y=True), strict=True):
        assert np.array_equal(ours, theirs)
    with pytest.raises(InputError, match="temple and flower"):
        datasets.photo("cat")
