from lab.catalogue import Page

PAGE = Page(
    __name__,
    "Tail Bounds",
    "How unlikely is a large deviation? From Markov's one line to Chernoff's exponentials.",
    ["tails", "majorants", "distributions", "moments", "tail-classes", "assumptions", "triangles"],
)
