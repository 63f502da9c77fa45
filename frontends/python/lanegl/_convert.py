"""Turns arguments into what the native module takes. `name` is the argument's, for messages."""

import operator
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Array: TypeAlias = NDArray[Any]
Buffer: TypeAlias = bytes | bytearray | memoryview | Array
PathLike: TypeAlias = str | os.PathLike[str]
Size: TypeAlias = int | Sequence[int]
Color: TypeAlias = str | Sequence[int] | Sequence[float] | Array

# An axis of any length, of this length, or of one of these.
Axis: TypeAlias = str | int | tuple[int, ...]


def wrong_type(value: object, name: str, expected: str) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def real(value: Any, name: str) -> float:
    if not hasattr(value, "__float__"):
        raise wrong_type(value, name, "a number")
    return float(value)


def natural(value: Any, name: str, bits: int = 31) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(value, name, "an integer") from None
    if number < 0:
        raise ValueError(f"{name} must not be negative, but is {number}")
    if number >> bits:
        raise ValueError(f"{name} must be below 2^{bits}, not {number}")
    return number


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, name, "a string")
    return value


def name_or_number(value: str | SupportsIndex, name: str) -> str:
    return value if isinstance(value, str) else str(natural(value, name))


def choice(value: object, name: str, choices: Sequence[str]) -> int:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return choices.index(value)


def path(value: Any, name: str) -> str:
    if not isinstance(value, (str, os.PathLike)):
        raise wrong_type(value, name, "a path")
    decoded = os.fsdecode(value)
    if "\0" in decoded:
        raise ValueError(f"{name} holds a null character")
    return decoded


@contextmanager
def concerning(file: str, needs: str | None = None) -> Iterator[None]:
    """Has an Error name the file. If that, or else `needs`, cannot be reached, raises the system's OSError instead."""
    try:
        yield
    except _native.Error as error:
        try:
            os.stat(needs or file)
        except OSError as cause:
            raise cause from None
        if not str(error).startswith(f"{file}: "):
            error.args = (f"{file}: {error}",)
        raise


def size(value: Any) -> tuple[int, int]:
    sides = value if hasattr(value, "__len__") else (value, value)
    if isinstance(value, str):
        raise wrong_type(value, "size", "(width, height) or one integer")
    if len(sides) != 2:
        raise ValueError(f"size must be (width, height) or one integer, not {value!r}")
    return natural(sides[0], "the width"), natural(sides[1], "the height")


def numbers(value: ArrayLike, name: str, *shape: Axis) -> Array:
    """An array of any real type. Without a `shape`, any will do."""
    try:
        array = np.asarray(value)
    except ValueError as cause:
        raise ValueError(f"{name} is not an array: {cause}") from None
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold numbers, not {array.dtype if array.ndim else type(value).__name__}")
    if shape and (array.ndim != len(shape) or not all(map(_fits, array.shape, shape))):
        axes = (" or ".join(map(str, axis)) if isinstance(axis, tuple) else str(axis) for axis in shape)
        raise ValueError(f"{name} must have the shape ({', '.join(axes)}), not {array.shape}")
    return array


def _fits(length: int, axis: Axis) -> bool:
    return length in axis if isinstance(axis, tuple) else isinstance(axis, str) or length == axis


def _packed(array: Array, dtype: type[np.generic]) -> Array:
    """The array itself, if C++ can read it in place."""
    return np.require(array, dtype, ["C", "A"])


def _check_range(array: Array, name: str, lowest: int, highest: int) -> None:
    if array.size:
        for extreme in array.min().item(), array.max().item():
            if not lowest <= extreme <= highest:
                raise ValueError(f"{name} must be from {lowest} to {highest} as {array.dtype}, but has {extreme}")


def floats(value: ArrayLike, name: str, *shape: Axis) -> NDArray[np.float32]:
    return _packed(numbers(value, name, *shape), np.float32)


def integers(value: ArrayLike, name: str, dtype: type[Any], *shape: Axis) -> Array:
    array = numbers(value, name, *shape)
    if array.dtype.kind == "f" and array.size:
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if not np.can_cast(array.dtype, dtype):
        _check_range(array, name, np.iinfo(dtype).min, np.iinfo(dtype).max)
    return _packed(array, dtype)


def colors(value: ArrayLike, name: str, *shape: Axis) -> NDArray[np.uint8]:
    """From integers up to 255 or floats up to 1. The last axis, which follows `shape`, is RGB or RGBA."""
    array = numbers(value, name, *shape, (3, 4))
    if array.dtype.kind != "f":
        return integers(array, name, np.uint8)
    # Rounded first, since interpolated colours pass 1 by a hair.
    scaled = np.rint(array.astype(np.float32) * 255)
    if scaled.size and not (scaled.min() >= 0 and scaled.max() <= 255):
        _check_range(array, name, 0, 1)
    return _packed(scaled, np.uint8)


def color(value: Color, name: str) -> list[int]:
    if not isinstance(value, str):
        channels: list[int] = colors(value, name).tolist()
        return (channels + [255])[:4]
    parsed = _native.parse_color(value)
    if parsed is None:
        raise ValueError(f"{name} must be transparent, a CSS name or hexadecimal like #RRGGBB, not {value!r}")
    return parsed


def vector(value: ArrayLike, name: str) -> tuple[float, float, float]:
    x, y, z = map(float, numbers(value, name, 3).tolist())
    return x, y, z


def transform(value: ArrayLike, name: str) -> NDArray[np.float64]:
    """A new 4x4 matrix, from all of its rows or the first three."""
    rows = numbers(value, name, (3, 4), 4)
    matrix = np.eye(4)
    matrix[:len(rows)] = rows
    return matrix


def raw_bytes(value: Any, name: str) -> NDArray[np.uint8]:
    """A view of an object's memory."""
    try:
        view = memoryview(value)
    except TypeError:
        raise wrong_type(value, name, "bytes, an array or another buffer") from None
    if not view.c_contiguous:
        raise ValueError(f"{name} must be contiguous in memory")
    return np.frombuffer(view, np.uint8) if view.nbytes else np.empty(0, np.uint8)
