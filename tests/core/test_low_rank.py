import numpy as np
import pytest
from scipy.linalg import hilbert

from core import datasets, low_rank
from core.errors import InputError
from core.svd import decompose
from tests.reference import check_reference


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
    assert svd.rank == rank
    assert sum(map(svd.layer, range(rank))) == pytest.approx(matrix)
    assert matrix @ svd.right == pytest.approx(svd.left * svd.values)
    assert matrix.T @ svd.left == pytest.approx(svd.right * svd.values)
    assert svd.left.T @ svd.left == pytest.approx(np.eye(min(n, d)))
    assert svd.captured(1) == pytest.approx(np.linalg.norm(matrix, 2) ** 2)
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


def test_the_rival_projects_on_the_range_of_a_times_g():
    matrix = np.random.default_rng(0).normal(size=(12, 8))
    sketch = matrix @ np.random.default_rng(1).standard_normal((8, 8))[:, :3]
    rival = low_rank.random_range(matrix, np.random.default_rng(1))
    assert rival.approximation(3) == pytest.approx(sketch @ np.linalg.pinv(sketch) @ matrix)


@pytest.mark.parametrize("shape", [(5, 4), (300, 400)])
def test_a_black_image(shape):
    black = np.zeros(shape)
    svd = decompose(black)
    assert (svd.rank, svd.relative_error(2)) == (0, None)
    for method in svd, low_rank.random_range(black, np.random.default_rng(0)):
        errors = low_rank.measure(black, method.approximation(2))
        assert (errors.spectral, errors.frobenius, errors.relative) == (0, 0, None)


def test_storage_counts_the_numbers_in_the_layers():
    svd = decompose(np.random.default_rng(0).normal(size=(9, 20)))
    kept = svd.left[:, :3].size + svd.values[:3].size + svd.right[:, :3].size
    assert low_rank.storage_share((9, 20), 3) == kept / 180


def test_at_full_rank_rounding_is_no_error():
    matrix = np.random.default_rng(0).random((40, 60))
    for method in decompose(matrix), low_rank.random_range(matrix, np.random.default_rng(0)):
        assert low_rank.measure(matrix, method.approximation(40)).frobenius == 0
        assert low_rank.measure(matrix, method.approximation(39)).frobenius > 0.1


def test_built_in_data_is_scikit_learns():
    from sklearn.datasets import load_digits, load_sample_image, load_wine

    for ours, theirs in zip(datasets.digits(), load_digits(return_X_y=True), strict=True):
        assert np.array_equal(ours, theirs)
    values, cultivars = load_wine(return_X_y=True)
    assert np.array_equal(np.c_[datasets.wines()], np.c_[values, cultivars + 1])
    for name, file in ("temple", "china.jpg"), ("flower", "flower.jpg"):
        luma = load_sample_image(file) @ [0.299, 0.587, 0.114]
        assert np.abs(255 * datasets.photo(name) - luma).max() < 0.51
    with pytest.raises(InputError, match="temple and flower"):
        datasets.photo("cat")
