"""What a scene holds. A name is empty where the file gives none."""

from dataclasses import dataclass
from typing import NamedTuple


class TextureInfo(NamedTuple):
    """The sides are 0 if the image cannot be read."""

    name: str
    width: int
    height: int


class AnimationInfo(NamedTuple):
    name: str
    seconds: float


class CameraInfo(NamedTuple):
    name: str
    orthographic: bool


@dataclass(frozen=True)
class SceneInfo:
    """The counts, materials and textures are of what is drawn, so a mesh counts once for each of its copies.

    If the scene has one model, a place in one of the last three lists is the number that chooses the item.
    """

    triangles: int
    lines: int
    points: int
    splats: int
    vertices: int
    materials: list[str]
    textures: list[TextureInfo]
    animations: list[AnimationInfo]
    cameras: list[CameraInfo]
    variants: list[str]
