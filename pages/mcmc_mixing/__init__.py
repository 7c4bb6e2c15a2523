from lab.catalogue import Page

PAGE = Page(
    __name__,
    "MCMC Mixing",
    "Random walks that forget where they began, and samplers built from them.",
    [
        "convergence",
        "chain",
        "metropolis-gibbs",
        "colouring",
        "ising",
        "ising-transition",
        "vertex-cover",
        "recurrence",
    ],
)
