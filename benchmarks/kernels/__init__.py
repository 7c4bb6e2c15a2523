"""How fast `core` is beside other libraries: `python -m benchmarks.kernels [WORD…]`.

Words choose the jobs whose names contain them. The peers are the `bench` dependency group.
"""
