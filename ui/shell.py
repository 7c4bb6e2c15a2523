"""The app's pages, and the navigation among them."""

from functools import partial

import streamlit as st

from lab.catalogue import Catalogue, Page

from . import assets, home, lesson, live

NAME = "With High Probability"


def show(catalogue: Catalogue) -> None:
    st.set_page_config(page_icon=assets.ICON, layout="wide")
    screens: dict[str, st.Page] = {}
    for page in catalogue.pages:
        content = partial(_experiments, page, catalogue)
        screens[page.slug] = st.Page(content, title=page.title, url_path=page.slug)
    start = st.Page(partial(home.show, catalogue, screens), title=NAME, default=True)
    st.html(assets.SHELL_STYLE)
    st.navigation([start, *screens.values()], position="top").run()


# A fragment, so that the release of a control does not build the navigation again.
@st.fragment
def _experiments(page: Page, catalogue: Catalogue) -> None:
    report = live.show(page, catalogue)
    if report.key:
        lesson.show(catalogue, report)
    else:
        # Imported while the browser is still loading Plotly.
        linked = (each for each in page if each.name == st.query_params.get("exp"))
        next(linked, next(iter(page))).load()
