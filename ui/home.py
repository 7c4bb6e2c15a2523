"""The home page: a map of every experiment, in a suggested order, with a search."""

from collections.abc import Mapping

import streamlit as st

from lab.catalogue import Catalogue, Listing

INTRODUCTION = """
# With High Probability

**How close is the theorem to the truth?** Each experiment draws three things together, live under
your hand: what was :blue[**simulated** ● ● ●], the **exact** value ━━━, and the theorem's
:red[**bound** ╍ ╍ ╍]. Guess at a question below, then go and see. The numbers suggest an order.
"""


def show(catalogue: Catalogue, screens: Mapping[str, st.Page]) -> None:
    introduction, finder = st.columns([5, 3], gap="large", vertical_alignment="bottom")
    introduction.markdown(INTRODUCTION, anchors=False)
    search = finder.text_input(
        "Search by name or theorem", placeholder="Chernoff, 切诺夫界, PageRank…", live=True
    )
    found = 0
    for number, page in enumerate(catalogue.pages, 1):
        listings = [(index, each) for index, each in enumerate(page, 1) if each.matches(search)]
        if not listings:
            continue
        found += len(listings)
        with st.container(border=True, key=f"map-{page.slug}"):
            heading, questions = st.columns([1, 3], gap="medium")
            heading.markdown(f"## {number}. {page.title}\n\n{page.about}", anchors=False)
            for index, listing in listings:
                label = f"{number}.{index} &nbsp;**{listing.prose.question}** {_theorems(listing)}"
                questions.page_link(
                    screens[page.slug], label=label, query_params={"exp": listing.name}
                )
    if not found:
        st.info("No experiment matches that. Try one word, such as a theorem's name.")


def _theorems(listing: Listing) -> str:
    names = " · ".join(f"{each.name} {each.chinese}" for each in listing.prose.theorems)
    return f":small[{names}]"
