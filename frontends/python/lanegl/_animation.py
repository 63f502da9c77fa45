"""Frames as one animated WebP file."""

import os
from collections.abc import Iterable

from . import _convert, _native
from ._frame import Frame


def encode_animation(frames: Iterable[Frame], *, fps: float = 30, quality: int = 90) -> bytes:
    """The frames' colours as a WebP file that loops for ever.

    Args:
        frames: All of one size. They are compressed as they come, so a generator of any length needs little memory.
        fps: Frames in a second, up to 90.
        quality: From 1 to 100, at which nothing is lost.
    """
    return _gather(frames, fps, quality).encode()


def save_animation(path: _convert.PathLike, frames: Iterable[Frame], *, fps: float = 30, quality: int = 90) -> None:
    """Writes what `encode_animation` gives to a .webp file, which is then whole, or as it was before."""
    file = _convert.path(path, "path")
    if not file.lower().endswith(".webp"):
        raise ValueError(f"an animation's path must end in .webp, unlike {file!r}")
    animation = _gather(frames, fps, quality)
    with _convert.concerning(file, needs=os.path.dirname(file) or "."):
        animation.save(file)


def _gather(frames: Iterable[Frame], fps: float, quality: int) -> _native.AnimatedWebp:
    animation = _native.AnimatedWebp(_convert.real(fps, "fps"), _convert.natural(quality, "quality"))
    if isinstance(frames, Frame):
        raise _convert.wrong_type(frames, "frames", "a list or a generator of frames")
    for frame in frames:
        if not isinstance(frame, Frame):
            raise _convert.wrong_type(frame, "a frame", "a lanegl.Frame")
        animation.add(frame.color, frame.size)
    return animation
