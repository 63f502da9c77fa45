"""MuJoCo's renderer with its defaults: a shadow map of 4096 x 4096, a reflecting floor and four samples."""

import importlib
import os
from functools import partial

import numpy as np
from scene import Array, Draw, Scenes

os.environ["MUJOCO_GL"] = "egl"
mujoco, trimesh = map(importlib.import_module, ("mujoco", "trimesh"))

WORLD = """<mujoco>
  <visual><global offwidth="1280" offheight="720"/></visual>
  <asset>
    <mesh name="casting" file="casting.obj" maxhullvert="16"/>
    <texture type="skybox" builtin="gradient" rgb1=".4 .6 .8" rgb2="0 0 0" width="512" height="512"/>
    <texture name="grid" type="2d" builtin="checker" rgb1=".1 .2 .3" rgb2=".2 .3 .4" mark="edge"
             width="256" height="256"/>
    <texture name="skin" type="cube" builtin="flat" rgb1=".8 .6 .4" mark="cross" markrgb="1 1 1" width="128"/>
    <material name="grid" texture="grid" texrepeat="3 3" texuniform="true" reflectance=".2"/>
    <material name="skin" texture="skin" texuniform="true"/>
  </asset>
  <worldbody>
    <geom type="plane" size="0 0 .25" material="grid"/>
    <camera name="side" pos="1.6 -2 1.5" xyaxes="1 .8 0 -.25 .3 1"/>
    {lights}
    <body pos="0 0 .1"><light pos="0 -1 4" dir="0 .25 -1" mode="trackcom"/>{limbs}</body>
  </worldbody>
</mujoco>"""
CAPSULE = 'type="capsule" fromto="0 0 0 0 0 .22" size=".045" material="skin"'
SUN = '<light directional="true" pos="2 0 3" dir="-.6 0 -1"/>'
CASTING = 'type="mesh" mesh="casting" pos="0 0 .11" rgba=".9 .9 .85 1"'


def limb(shape: str, x: float, links: int) -> str:
    link = f'<body pos="0 0 .22"><joint axis="{x} 1 0"/><geom {shape}/>'
    return f'<body pos="{x} 0 -.22">{link * links}{"</body>" * links}</body>'


def robot(shape: str, size: tuple[int, int], outputs: tuple[str, ...] = ("colour",), lights: str = "") -> Draw:
    """Three limbs of five links, under a light that follows them."""
    casting = trimesh.creation.capsule(0.14, 0.06, count=[72, 72])
    casting.vertices[:, :2] *= 1 + 0.2 * np.sin(casting.vertices[:, 2:] * 120)
    world = WORLD.format(limbs="".join(limb(shape, x, 5) for x in (-0.5, 0, 0.5)), lights=lights)
    model = mujoco.MjModel.from_xml_string(world, {"casting.obj": casting.export(file_type="obj").encode()})
    data, renderer = mujoco.MjData(model), mujoco.Renderer(model, size[1], size[0])

    def render(output: str) -> Array:
        renderer.disable_depth_rendering()
        renderer.disable_segmentation_rendering()
        if output != "colour":
            getattr(renderer, f"enable_{output}_rendering")()
        picture: Array = renderer.render()
        return picture[..., 0] if output == "segmentation" else picture

    def draw(frame: int) -> dict[str, Array]:
        data.qpos[:] = 0.4 * np.sin(0.5 * frame + np.arange(model.nq))
        for step in (mujoco.mj_kinematics, mujoco.mj_comPos, mujoco.mj_camlight):
            step(model, data)
        renderer.update_scene(data, "side")
        return {output: render(output) for output in outputs}

    return draw


SCENES: Scenes = {
    "capsules_64": partial(robot, CAPSULE, (64, 64)),
    "capsules_640x480": partial(robot, CAPSULE, (640, 480)),
    "meshes_224": partial(robot, CASTING, (224, 224)),
    "two_lights_128": partial(robot, CAPSULE, (128, 128), lights=SUN),
    "segmentation_256": partial(robot, CASTING, (256, 256), ("colour", "depth", "segmentation")),
}
