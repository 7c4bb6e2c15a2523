"""What users wait for, timed. Each module runs as `python -m benchmarks.NAME`."""

import os

# One core, as each frame has in the app.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
