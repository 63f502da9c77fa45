"""The ways to say where a scene is seen from."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native

Convention: TypeAlias = Literal["opencv", "opengl"]
Vector: TypeAlias = tuple[float, float, float]


class Camera(ABC):
    """A view of a scene, made by one of the static methods. Cameras are immutable, and can be compared and pickled.

    Angles are in degrees, and lengths in the scene's units. `fov` is from the top of the picture to its bottom.
    """

    @staticmethod
    def orbit(azimuth: float = 30, elevation: float = 20, *, fov: float = 30, orthographic: bool = False,
              distance: float | None = None, target: ArrayLike | None = None, zoom: float = 1) -> Orbit:
        """Looks from `azimuth` to the right of the scene's front, and `elevation` above the horizon.

        Without a `distance` or a `target`, the camera comes as close as it can and sees every vertex. `zoom` then
        magnifies the middle of the picture.
        """
        return Orbit(_convert.real(azimuth, "azimuth"), _convert.real(elevation, "elevation"),
                     _convert.real(fov, "fov"), bool(orthographic),
                     None if distance is None else _convert.real(distance, "distance"),
                     None if target is None else _convert.vector(target, "target"), _convert.real(zoom, "zoom"))

    @staticmethod
    def look_at(eye: ArrayLike, target: ArrayLike = (0, 0, 0), up: ArrayLike | None = None, *, fov: float = 30,
                orthographic: bool = False) -> LookAt:
        """Looks from `eye` at `target`. By default, `up` is the scene's up axis."""
        return LookAt(_convert.vector(eye, "eye"), _convert.vector(target, "target"),
                      None if up is None else _convert.vector(up, "up"), _convert.real(fov, "fov"), bool(orthographic))

    @staticmethod
    def from_model(name: str | int = 0) -> ModelCamera:
        """A camera that a model has, by its name or its number."""
        return ModelCamera(_convert.name_or_number(name, "name"))

    @staticmethod
    def from_intrinsics(intrinsics: ArrayLike, pose: ArrayLike | None = None, *, size: _convert.Size,
                        convention: Convention = "opencv", distortion: ArrayLike | None = None, r8: float = 0,
                        orthographic: bool = False, near: float = 0, far: float = math.inf) -> CalibratedCamera:
        """A calibrated camera.

        Args:
            intrinsics: [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], in pixels of `size` from the top left.
            pose: From the camera's space to the scene's, 4x4 or 3x4. OpenCV's extrinsics are its inverse.
            size: (width, height).
            convention: "opencv" looks along +z with y down, and the first pixel's centre is (0, 0). "opengl" looks
                along -z with y up, and that centre is (0.5, 0.5).
            distortion: OpenCV's (k1, k2, p1, p2[, k3[, k4, k5, k6]]).
            r8: The coefficient of r^8, which nerfstudio calls k4.
            orthographic: fx and fy are then pixels for each unit of the scene.
            near, far: What lies outside these depths is cut away.
        """
        (fx, skew, cx), (zero, fy, cy), last_row = _convert.numbers(intrinsics, "intrinsics", 3, 3).tolist()
        if skew or zero or last_row != [0, 0, 1]:
            raise ValueError("intrinsics must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with no skew")
        matrix = np.eye(4) if pose is None else _convert.transform(pose, "pose")
        return CalibratedCamera(_native.calibrated_camera(
            _convert.size(size), (fx, fy, cx, cy), matrix.tolist(), _is_opencv(convention),
            [*_coefficients(distortion), _convert.real(r8, "r8")], bool(orthographic), _convert.real(near, "near"),
            _convert.real(far, "far")))

    @abstractmethod
    def _to_native(self) -> _native._Camera:
        ...


def _is_opencv(convention: Convention) -> bool:
    return _convert.choice(convention, "convention", ("opencv", "opengl")) == 0


def _coefficients(distortion: ArrayLike | None) -> list[float]:
    if distortion is None:
        return [0] * 8
    given: list[float] = _convert.numbers(distortion, "distortion").ravel().tolist()
    if len(given) not in (4, 5, 8, 12, 14):
        raise ValueError(f"distortion must have 4, 5 or 8 coefficients, not {len(given)}")
    if any(given[8:]):
        raise ValueError("distortion has thin prism or tilt coefficients, which are not supported")
    return (given + [0] * 4)[:8]


@dataclass(frozen=True)
class Orbit(Camera):
    """What `Camera.orbit` gives."""

    azimuth: float
    elevation: float
    fov: float
    orthographic: bool
    distance: float | None
    target: Vector | None
    zoom: float = 1

    def _to_native(self) -> _native.Orbit:
        return _native.Orbit(self.azimuth, self.elevation, self.fov, self.orthographic, self.distance, self.target,
                             self.zoom)


@dataclass(frozen=True)
class LookAt(Camera):
    """What `Camera.look_at` gives."""

    eye: Vector
    target: Vector
    up: Vector | None
    fov: float
    orthographic: bool

    def _to_native(self) -> _native.LookAt:
        return _native.LookAt(self.eye, self.target, self.up, self.fov, self.orthographic)


@dataclass(frozen=True)
class ModelCamera(Camera):
    """What `Camera.from_model` gives."""

    name: str

    def _to_native(self) -> _native.ModelCamera:
        return _native.ModelCamera(self.name)


class CalibratedCamera(Camera):
    """Intrinsics and a pose, as `Camera.from_intrinsics` takes them and a frame reports them. Arrays are copies."""

    def __init__(self, camera: _native.CalibratedCamera) -> None:
        self._fields = camera.fields()

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of the picture that the intrinsics are pixels of."""
        width, height = self._fields[0]
        return width, height

    @property
    def intrinsics(self) -> NDArray[np.float64]:
        """[[fx, 0, cx], [0, fy, cy], [0, 0, 1]]."""
        fx, fy, cx, cy = self._fields[1]
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])

    @property
    def pose(self) -> NDArray[np.float64]:
        """The 4x4 matrix from the camera's space to the scene's."""
        return np.array(self._fields[2])

    @property
    def extrinsics(self) -> NDArray[np.float64]:
        """The 4x4 matrix from the scene's space to the camera's."""
        return np.asarray(np.linalg.inv(self.pose), np.float64)

    @property
    def convention(self) -> Convention:
        return "opencv" if self._fields[3] else "opengl"

    @property
    def distortion(self) -> NDArray[np.float64]:
        """OpenCV's (k1, k2, p1, p2, k3, k4, k5, k6)."""
        return np.array(self._fields[4][:8])

    @property
    def r8(self) -> float:
        return self._fields[4][8]

    @property
    def orthographic(self) -> bool:
        return self._fields[5]

    @property
    def near(self) -> float:
        return self._fields[6]

    @property
    def far(self) -> float:
        return self._fields[7]

    def to(self, convention: Convention) -> CalibratedCamera:
        """The same camera, in either convention."""
        return CalibratedCamera(self._to_native().converted(_is_opencv(convention)))

    def _to_native(self) -> _native.CalibratedCamera:
        return _native.calibrated_camera(*self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CalibratedCamera) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash((*self._fields[1], *self.pose.flat))

    def __repr__(self) -> str:
        names = "size", "convention", "intrinsics", "pose", "distortion", "r8", "orthographic", "near", "far"
        values = ((name, getattr(self, name)) for name in names)
        shown = (f"{name}={value.tolist() if isinstance(value, np.ndarray) else value!r}" for name, value in values)
        return f"CalibratedCamera({', '.join(shown)})"
