from lab.catalogue import Page

PAGE = Page(
    __name__,
    "SVD & PageRank",
    "The best low-rank picture of a matrix, and rankings that are eigenvectors.",
    ["low-rank", "stretch", "best-fit", "power-method", "random-start", "pca", "pagerank", "hits"],
)
