import os

# As in the app: threads inside BLAS would only fight the other test processes for cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Each server that a test starts would spend a minute on it.
os.environ.setdefault("WHP_WARM_UP", "0")

import pytest

from pages import CATALOGUE
from tests.serving import Server


@pytest.fixture(params=list(CATALOGUE), ids=lambda listing: listing.path)
def experiment(request):
    """Each experiment in the catalogue, present and future."""
    return request.param.load()


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log
