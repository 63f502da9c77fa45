"""Draws 3D models to NumPy arrays on the CPU, with no GPU and no display.

    scene = lanegl.load("chair.glb")
    frame = scene.render(size=(256, 256), camera=lanegl.Camera.orbit(azimuth=30), passes=["color", "depth"])
    frame.depth
    frame.save("chair.png")
"""

from . import _native, fetch
from ._animation import encode_animation, save_animation
from ._camera import CalibratedCamera, Camera, LookAt, ModelCamera, Orbit
from ._frame import PASSES, Frame, MissingPassError
from ._info import AnimationInfo, CameraInfo, SceneInfo, TextureInfo
from ._look import Look
from ._mesh import Mesh
from ._native import Error
from ._scene import Node, Scene, load
from ._warnings import MissingFileWarning, ModelWarning

__version__ = _native.version
__all__ = [
    "PASSES", "AnimationInfo", "CalibratedCamera", "Camera", "CameraInfo", "Error", "Frame", "Look", "LookAt", "Mesh",
    "MissingFileWarning", "MissingPassError", "ModelCamera", "ModelWarning", "Node", "Orbit", "Scene", "SceneInfo",
    "TextureInfo", "encode_animation", "fetch", "load", "save_animation",
]
