"""Models that stay loaded between frames."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _trimesh
from ._camera import CalibratedCamera, Camera, Orbit
from ._frame import Frame, pass_index
from ._info import AnimationInfo, CameraInfo, SceneInfo, TextureInfo
from ._look import Look
from ._mesh import Mesh
from ._warnings import MissingFileWarning, ModelWarning, warn

Axis: TypeAlias = Literal["x", "y", "z", "-x", "-y", "-z"]
File: TypeAlias = _convert.PathLike | bytes | bytearray | memoryview

_AXES: tuple[Axis, ...] = "x", "y", "z", "-x", "-y", "-z"
_DEFAULT_CAMERA = Camera.orbit()
_DEFAULT_LOOK = Look()


class Node(NamedTuple):
    """A part of a scene. The node that carries a whole model has the parent 0."""

    id: int
    parent: int
    name: str
    has_mesh: bool


def load(source: File | Mesh | _trimesh.Geometry | _trimesh.Scene, **options: Any) -> Scene:
    """A new scene with one model. The arguments are those of `Scene.add`."""
    scene = Scene()
    scene.add(source, **options)
    return scene


class Scene:
    """Models that stay loaded between frames. A node is given by its id, or by its name if it is the first with that.

    Threads may share a scene, and then take turns. A forked child can use its parent's. A scene cannot be pickled.
    """

    def __init__(self) -> None:
        self._native = _native.Scene()
        self._reported: set[str] = set()

    @overload
    def add(self, source: File, *, transform: ArrayLike | None = ..., format: str | None = ...,
            folder: _convert.PathLike | None = ..., time: float | None = ..., animation: str | int | None = ...,
            variant: str | int | None = ..., allowed_folders: Iterable[_convert.PathLike] | None = ...,
            smooth_angle: float | None = ..., color: _convert.Color | None = ...) -> int: ...

    @overload
    def add(self, source: Mesh, *, transform: ArrayLike | None = ...) -> int: ...

    @overload
    def add(self, source: _trimesh.Geometry, *, transform: ArrayLike | None = ..., smooth: bool = ...) -> int: ...

    @overload
    def add(self, source: _trimesh.Scene, *, transform: ArrayLike | None = ..., smooth: bool = ...) -> list[int]: ...

    def add(self, source: Any, *, transform: ArrayLike | None = None, **options: Any) -> int | list[int]:
        """Adds a model, and returns the id of the node that carries it. A trimesh.Scene gives an id for each part.

        Args:
            source: A path, a file's bytes, a `Mesh`, or a trimesh.Trimesh, PointCloud or Scene.
            transform: From the model's space to the scene's, 4x4 or 3x4.
            format: Of bytes: the suffix that their file would have, such as glb. By default, the contents tell.
            folder: Where the files that bytes name are. By default, they may read none.
            time: Poses a file as its animation does after so many seconds.
            animation, variant: A name or a number in the file. With only a time, the animation is the first.
            allowed_folders: Whose trees a file may read, besides its own folder's.
            smooth_angle: Replaces a file's normals: faces that meet at fewer degrees are shaded as one surface.
            color: Of one plain material, which replaces a file's own and its vertex colours.
            smooth: Shades a trimesh with its vertex normals.
        """
        placement = None if transform is None else _convert.transform(transform, "transform")
        if not _trimesh.is_scene(source):
            return self._add(source, placement, options)
        smooth = options.pop("smooth", False)
        _refuse(options, "a trimesh")
        models: list[int] = []
        try:
            for mesh, matrix in _trimesh.parts_of(source, smooth):
                models.append(self._add(mesh, matrix if placement is None else placement @ matrix, {}))
        except BaseException:
            for model in models:
                self.remove(model)
            raise
        return models

    def _add(self, source: Any, placement: _convert.Array | None, options: dict[str, Any]) -> int:
        model, notes = self._read(source, None if placement is None else placement.tolist(), options)
        try:
            self._report(notes)
        except BaseException:
            self.remove(model)
            raise
        return model

    def _read(self, source: Any, placement: _native._Placement, options: dict[str, Any]) -> tuple[int, _native._Notes]:
        if isinstance(source, (str, os.PathLike)):
            path = _convert.path(source, "the path")
            with _convert.concerning(path):
                return self._native.add_file(placement, path, _load_options("a path", **options))
        if isinstance(source, (bytes, bytearray, memoryview)):
            format = _convert.text(options.pop("format", None) or "", "format")
            folder = _convert.path(options.pop("folder", None) or "", "folder")
            contents = _convert.raw_bytes(source, "the model")
            return self._native.add_bytes(placement, contents, format, folder, _load_options("bytes", **options))
        if isinstance(source, Mesh):
            _refuse(options, "a Mesh")
            return source._add_to(self._native, placement)
        if _trimesh.is_geometry(source):
            smooth = options.pop("smooth", False)
            _refuse(options, "a trimesh")
            return _trimesh.mesh_of(source, smooth)._add_to(self._native, placement)
        raise _convert.wrong_type(source, "a model", "a path, bytes, a lanegl.Mesh(positions, faces) or a trimesh")

    def remove(self, model: int | str) -> None:
        """Takes a node that `add` returned. Other nodes keep their ids."""
        self._native.remove(self._id_of(model))
        if self._reported:
            warnings, missing = self._native.notes()
            self._reported &= {*warnings, *missing}

    @property
    def info(self) -> SceneInfo:
        """What the scene holds."""
        (triangles, lines, points, splats, vertices), materials, textures, clips, cameras, variants = (
            self._native.info())
        return SceneInfo(triangles, lines, points, splats, vertices, materials,
                         [TextureInfo(*each) for each in textures], [AnimationInfo(*each) for each in clips],
                         [CameraInfo(*each) for each in cameras], variants)

    @property
    def nodes(self) -> list[Node]:
        return [Node(*fields) for fields in self._native.nodes()]

    @property
    def names(self) -> dict[int, str]:
        """The name of each node that the id pass can show."""
        return {node.id: node.name for node in self.nodes if node.has_mesh}

    def find(self, name: str) -> int:
        """The id of the first node of that name."""
        return self._native.find(_convert.text(name, "name"))

    def _id_of(self, node: int | str) -> int:
        return self.find(node) if isinstance(node, str) else _convert.natural(node, "a node that is not a name", 32)

    def transform(self, node: int | str) -> NDArray[np.float64]:
        """The 4x4 matrix from a node's space into its parent's."""
        return np.array(self._native.transform(self._id_of(node)))

    def set_transform(self, node: int | str, transform: ArrayLike) -> None:
        """Takes a 4x4 or 3x4 matrix, whose last column is the translation."""
        self._native.set_transform(self._id_of(node), _convert.transform(transform, "transform").tolist())

    def set_visible(self, node: int | str, visible: bool) -> None:
        """A hidden node hides those below it."""
        self._native.set_visible(self._id_of(node), bool(visible))

    def vertices(self, node: int | str) -> NDArray[np.float32]:
        """A copy of a node's positions, (N, 3), in its own space and before they are skinned or morphed."""
        return self._native.vertices(self._id_of(node))

    def set_vertices(self, node: int | str, positions: ArrayLike, normals: ArrayLike | None = None) -> None:
        """Takes as many as `vertices` gives. Without normals, a mesh that had some gets smooth ones."""
        self._native.set_vertices(self._id_of(node), _convert.floats(positions, "positions", "N", 3),
                                  None if normals is None else _convert.floats(normals, "normals", "N", 3))

    def set_time(self, seconds: float) -> None:
        """Poses each model as its animation does then. That overrides the transforms of the nodes that it moves."""
        self._native.set_time(_convert.real(seconds, "seconds"))

    @property
    def duration(self) -> float:
        """Of the longest animation that `set_time` plays, in seconds; 0 if there is none."""
        return self._native.duration()

    def hold_framing(self, times: ArrayLike) -> None:
        """Has the bounds, the ground and the cameras that frame the scene take in the poses at all these times.

        They then hold still while it plays. The scene is left at the first time. An empty list, or adding or removing
        a model, ends that.
        """
        self._native.hold_framing(_convert.numbers(times, "times", "N").astype(float).ravel().tolist())

    @property
    def up_axis(self) -> Axis:
        """By default, as is the custom of the first model's format.

        The front is +z, but -z where -y is up, -y where z is, and +y where -z is.
        """
        return _AXES[self._native.up_axis()]

    @up_axis.setter
    def up_axis(self, axis: Axis) -> None:
        self._native.set_up_axis(_convert.choice(axis, "up_axis", _AXES))

    @property
    def bounds(self) -> NDArray[np.float64]:
        """(2, 3): the lowest and the highest coordinates of the vertices that are drawn."""
        return np.array(self._native.bounds())

    def sample_points(self, count: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Up to `count` positions and their normals, spread over faces by area, or picked from points and lines."""
        samples = self._native.sample_points(_convert.natural(count, "count"))
        return samples[:, :3], samples[:, 3:]

    def turntable(self, count: int, size: _convert.Size = 512,
                  start: Orbit = _DEFAULT_CAMERA) -> list[CalibratedCamera]:
        """Cameras at one distance that go once around the up axis from `start`. Each sees every vertex."""
        cameras = self._native.turntable(_convert.natural(count, "count"), _convert.size(size), _orbit(start, "start"))
        return [CalibratedCamera(camera) for camera in cameras]

    def sphere_of_views(self, count: int, size: _convert.Size = 512, lens: Orbit = _DEFAULT_CAMERA,
                        seed: int = 0) -> list[CalibratedCamera]:
        """Cameras at one distance, spread evenly over a sphere, with the lens of `lens`. Each sees every vertex."""
        cameras = self._native.sphere_of_views(_convert.natural(count, "count"), _convert.size(size),
                                               _orbit(lens, "lens"), _convert.natural(seed, "seed", 64))
        return [CalibratedCamera(camera) for camera in cameras]

    @overload
    def render(self, camera: Camera = ..., *, size: _convert.Size | None = ..., passes: str | Iterable[str] = ...,
               background: _convert.Color | None = ..., point_size: float = ..., look: Look | None = ...,
               time_limit: float | None = ..., shadow: bool | None = ..., occlusion: bool | None = ...,
               edges: bool = ..., wireframe: bool = ..., supersample: int = ...) -> Frame: ...

    @overload
    def render(self, camera: Iterable[Camera], *, size: _convert.Size | None = ..., passes: str | Iterable[str] = ...,
               background: _convert.Color | None = ..., point_size: float = ..., look: Look | None = ...,
               time_limit: float | None = ..., shadow: bool | None = ..., occlusion: bool | None = ...,
               edges: bool = ..., wireframe: bool = ..., supersample: int = ...) -> list[Frame]: ...

    def render(self, camera: Camera | Iterable[Camera] = _DEFAULT_CAMERA, *, size: _convert.Size | None = None,
               passes: str | Iterable[str] = "color", background: _convert.Color | None = None, point_size: float = 3,
               look: Look | None = None, time_limit: float | None = None, shadow: bool | None = None,
               occlusion: bool | None = None, edges: bool = False, wireframe: bool = False,
               supersample: int = 1) -> Frame | list[Frame]:
        """Draws a frame, or a list of frames for a list of cameras. Other Python threads run meanwhile.

        Args:
            size: (width, height), or one integer for a square. By default a calibrated camera's own, or else 512.
            passes: Any of `lanegl.PASSES`.
            background: "transparent", a CSS name, hexadecimal like "#RRGGBB", or RGB or RGBA as integers up to
                255 or floats up to 1. By default a bluish grey.
            point_size: In pixels.
            time_limit: Seconds for each frame. Past it, the call raises `Error`.
            shadow, occlusion: A soft shadow on the ground, and ambient occlusion. By default a frame has both, unless
                it has other passes than the colour, a background that is not opaque, a calibrated camera (such as a
                turntable's) or a fixed studio.
            edges: Lines along creases, borders and outlines.
            wireframe: Lines along the sides of every triangle.
            supersample: The colour is drawn this many times as wide and as high, up to 8, and averaged down.
        """
        if look is not None and not isinstance(look, Look):
            raise _convert.wrong_type(look, "look", "a lanegl.Look")
        cameras = [_camera(each) for each in (camera if isinstance(camera, Iterable) else (camera,))]
        options = _native.render_options(
            None if size is None else _convert.size(size),
            [pass_index(name) for name in ((passes,) if isinstance(passes, str) else passes)],
            _native.default_background if background is None else _convert.color(background, "background"),
            _convert.real(point_size, "point_size"), (look or _DEFAULT_LOOK)._native,
            math.inf if time_limit is None else _convert.real(time_limit, "time_limit"),
            None if shadow is None else bool(shadow), None if occlusion is None else bool(occlusion), bool(edges),
            bool(wireframe), _convert.natural(supersample, "supersample"))
        results, notes = self._native.render(cameras, options)
        self._report(notes)
        frames = [Frame(arrays, CalibratedCamera(seen_by), is_blank) for arrays, seen_by, is_blank in results]
        return frames[0] if isinstance(camera, Camera) else frames

    @property
    def warnings(self) -> list[str]:
        """What the files ask for and the pictures lack. Each is also issued as a `ModelWarning`."""
        return self._native.notes()[0]

    @property
    def missing(self) -> list[str]:
        """The textures and material libraries that are missing or unreadable. Each is also a `MissingFileWarning`."""
        return self._native.notes()[1]

    @property
    def named_files(self) -> list[Path]:
        """The files that the models name, whether or not they could be read."""
        return self._native.named_files()

    def _report(self, notes: _native._Notes) -> None:
        for messages, category in zip(notes, (ModelWarning, MissingFileWarning)):
            for message in messages:
                if message not in self._reported:
                    # If the user has made it an error, the next call raises it too.
                    warn(message, category)
                    self._reported.add(message)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a lanegl.Scene cannot be pickled or copied: send the path, the bytes or the Mesh, and load "
                        "it in the process that renders")


def _camera(camera: object) -> _native._Camera:
    if not isinstance(camera, Camera):
        raise _convert.wrong_type(camera, "a camera", "a lanegl.Camera")
    return camera._to_native()


def _orbit(camera: object, name: str) -> _native.Orbit:
    if not isinstance(camera, Orbit):
        raise _convert.wrong_type(camera, name, "made by Camera.orbit")
    return camera._to_native()


def _refuse(options: dict[str, Any], kind: str) -> None:
    if options:
        raise TypeError(f"a model that is given as {kind} has no option {next(iter(options))!r}")


def _load_options(kind: str, /, time: float | None = None, animation: str | int | None = None,
                  variant: str | int | None = None, allowed_folders: Iterable[_convert.PathLike] | None = None,
                  smooth_angle: float | None = None, color: _convert.Color | None = None,
                  **others: Any) -> _native.LoadOptions:
    _refuse(others, kind)
    # The characters of a lone string would allow "/".
    if isinstance(allowed_folders, (str, os.PathLike)):
        raise _convert.wrong_type(allowed_folders, "allowed_folders", "a list of paths")
    return _native.LoadOptions(None if time is None else _convert.real(time, "time"),
                               None if animation is None else _convert.name_or_number(animation, "animation"),
                               None if variant is None else _convert.name_or_number(variant, "variant"),
                               [_convert.path(folder, "an allowed folder") for folder in allowed_folders or ()],
                               None if smooth_angle is None else _convert.real(smooth_angle, "smooth_angle"),
                               None if color is None else _convert.color(color, "color"))
