from lab.catalogue import Page

PAGE = Page(
    __name__,
    "High-Dim Geometry",
    "Where the volume of a ball and the mass of a Gaussian go as dimensions are added.",
    ["annulus", "volume", "shell", "equator", "orthogonality"],
)
