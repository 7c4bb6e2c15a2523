"""Makes `from whp import core` work in a checkout, as it does when installed."""

from pathlib import Path

# A module with a search path is a package, here with the same layout as the wheel's.
__path__ = [str(Path(__file__).parent)]
