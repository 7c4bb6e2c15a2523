"""Names for the array types that signatures use."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]

# A number or an array of them: formulas broadcast, so a whole curve is one call.
Numeric: TypeAlias = Any
# A `scipy.sparse.csr_array`, for which SciPy ships no types.
Sparse: TypeAlias = Any
