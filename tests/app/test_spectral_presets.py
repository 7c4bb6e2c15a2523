"""The presets of the two spectral pages show what their titles say."""

import numpy as np
import pytest

from pages import CATALOGUE

CLAIMS = {
    "svd-pagerank/stretch": {
        "A shear": lambda r: (r["spectral_radius"], round(r["spectral_norm"], 2)) == (1, 2.41),
        "Eigenvalues 0": lambda r: (r["spectral_radius"], r["length"]) == (0, 2),
    },
    "svd-pagerank/power-method": {
        "A 1% gap": lambda r: round(np.degrees(np.arctan(r["tangent"].value))) == 5,
        "No gap is needed": lambda r: r["outside"].value < 0.1 < r["tangent"].value,
    },
    "svd-pagerank/hits": {
        "Six links lose": lambda r: r["most_linked"] == "Star" and r["authorities"]["Star"] == 0,
        "A tie": lambda r: not r["unique"],
        "Home is no hub": lambda r: r["hubs"]["Home"] == 0,
    },
    "communities/planted": {
        "Barely visible": lambda r: r["accuracy"] > 0.9,
    },
    "communities/spectrum": {
        "It sinks": lambda r: 0 < r["signal"] < 1,
        "It surfaces": lambda r: r["eigenvalue"] < -r["noise_norm"],
        "Davis–Kahan gives up": lambda r: r["davis_kahan"] > 0.9 and r["misplaced"] < 0.03,
    },
    "communities/networks": {
        "Hubs fool": lambda r: r["accuracy"] < 0.8,
        "Divide by v₁": lambda r: r["accuracy"] > 0.93,
        "Four groups beat": lambda r: r["modularity"] > r["label_modularity"],
    },
}


def readouts(path, title, **changes):
    experiment = CATALOGUE[path].load()
    (preset,) = (each for each in experiment.prose.presets if each.name.startswith(title))
    return experiment.compute(experiment.settle(preset.settings | changes)).readouts


@pytest.mark.parametrize(
    ("path", "title"), [(path, title) for path in CLAIMS for title in CLAIMS[path]]
)
def test_a_title_is_true(path, title):
    assert CLAIMS[path][title](readouts(path, title))


def test_v1_stays_the_same_vector_when_the_ratio_reaches_a_tie():
    near, tied = (readouts("svd-pagerank/power-method", "A tie", ratio=r) for r in ("0.99", "1"))
    assert near["overlap"] == tied["overlap"]


def test_modularity_peaks_at_the_true_number_of_groups():
    def modularity(k):
        return readouts("communities/networks", "Modularity peaks", k=str(k))["modularity"]

    assert max(range(2, 10), key=modularity) == 5
