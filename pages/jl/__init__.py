from lab.catalogue import Page

PAGE = Page(
    __name__,
    "JL",
    "Johnson and Lindenstrauss: a random projection keeps every distance.",
    ["distortion", "one-vector", "dimension", "projections"],
)
