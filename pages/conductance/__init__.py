from lab.catalogue import Page

PAGE = Page(
    __name__,
    "Conductance",
    "A chain is as slow as its narrowest bottleneck.",
    ["bottleneck", "find-the-cut", "scaling", "cheeger", "escape"],
)
