"""Light and shading."""

import os
from contextlib import nullcontext
from pathlib import Path
from typing import TypeAlias

from . import _convert, _native

# The name that messages use, and the text.
_Shader: TypeAlias = tuple[str, str] | None
_State: TypeAlias = tuple[str | None, bool, _Shader, _Shader, float, float]


class Look:
    """Light and shading for `Scene.render`. Files are read once, here, so keep a look and pass it to many frames.

    A pickled look holds its shaders, and the path of its environment.

    Args:
        environment: An equirectangular .hdr or .exr file, which lights the scene instead of the studio.
        fixed_studio: The studio stands still around the scene, instead of following the camera.
        vertex_shader, fragment_shader: GLSL ES 3.00 that replaces the built-in shader. A string of several lines is
            the text, and anything else is a file's path.
        exposure: Multiplies the light that reaches the camera.
        environment_rotation: Turns the studio or the environment by so many degrees, as a camera's azimuth goes.
    """

    def __init__(self, *, environment: _convert.PathLike | None = None, fixed_studio: bool = False,
                 vertex_shader: _convert.PathLike | None = None,
                 fragment_shader: _convert.PathLike | None = None, exposure: float = 1,
                 environment_rotation: float = 0) -> None:
        panorama = None if environment is None else os.path.abspath(_convert.path(environment, "environment"))
        self.__setstate__((panorama, bool(fixed_studio), _read(vertex_shader, "vertex_shader"),
                           _read(fragment_shader, "fragment_shader"), _convert.real(exposure, "exposure"),
                           _convert.real(environment_rotation, "environment_rotation")))

    def __getstate__(self) -> _State:
        return self._state

    def __setstate__(self, state: _State) -> None:
        self._state = panorama, fixed_studio, *shaders, exposure, rotation = state
        vertex, fragment = (_native.ShaderFile(*shader) if shader else None for shader in shaders)
        with _convert.concerning(panorama) if panorama else nullcontext():
            self._native = _native.make_look(panorama, fixed_studio, vertex, fragment, exposure, rotation)


def _read(shader: _convert.PathLike | None, name: str) -> _Shader:
    if shader is None:
        return None
    if isinstance(shader, str) and "\n" in shader:
        return name, shader
    file = Path(_convert.path(shader, name))
    return file.name, file.read_text("utf-8", "replace")
