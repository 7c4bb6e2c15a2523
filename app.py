"""With High Probability. Start it with `streamlit run app.py`."""

import os

# Frames are small and many: threads inside BLAS would only fight the visitors' threads for cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

import streamlit as st

from pages import CATALOGUE
from ui import server, shell


def main() -> None:
    shell.show(CATALOGUE)


app = st.App(main, **server.extensions(CATALOGUE))
