"""What the scenes of all programs have in common."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
# From a frame's number to its arrays: "colour", and perhaps "depth" or "segmentation".
Draw = Callable[[int], dict[str, Array]]
Scenes = dict[str, Callable[[], Draw]]
