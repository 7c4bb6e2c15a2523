from lab.catalogue import Page

PAGE = Page(
    __name__,
    "DNF Counting",
    "Counting what is too rare to sample, by sampling from the right place.",
    ["race", "estimator", "union", "cost", "count"],
)
