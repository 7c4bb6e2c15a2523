"""Names for the array types that signatures use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]

# A number or an array of them: formulas broadcast, so a whole curve is one call.
type Numeric = Any
# A `scipy.sparse.csr_array`, for which SciPy ships no types.
type Sparse = Any
