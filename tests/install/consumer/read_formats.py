"""read_formats.py MODELS_FOLDER: fails unless the installed package reads the formats that take other libraries."""

import sys
from pathlib import Path

import lanegl


def draw(name: str) -> lanegl.Frame:
    return lanegl.load(Path(sys.argv[1], name)).render(size=(32, 32), passes=["color", "depth"])


plain = draw("plain.gltf")
assert (plain.color == (0, 255, 0, 255)).all(axis=2).any()
assert (draw("compressed.gltf").color == plain.color).all()
assert (draw("triangle.off").depth == plain.depth).all()
