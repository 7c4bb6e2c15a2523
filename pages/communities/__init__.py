from lab.catalogue import Page

PAGE = Page(
    __name__,
    "Communities",
    "Finding hidden groups from an eigenvector, and when nothing can.",
    ["planted", "spectrum", "thresholds", "networks", "mixtures"],
)
