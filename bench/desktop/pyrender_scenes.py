"""pyrender's off-screen renderer at 640 x 480: eight textured rings of 16,384 triangles over a floor."""

import importlib
import os
from functools import partial

import numpy as np
from scene import Array, Draw, Scenes

os.environ["PYOPENGL_PLATFORM"] = "egl"
pyrender, trimesh = map(importlib.import_module, ("pyrender", "trimesh"))
vars(np)["infty"] = np.inf  # pyrender's shadows use the name that NumPy 2 dropped
Flags, transforms = pyrender.RenderFlags, trimesh.transformations


def rings(flags: int) -> Draw:
    scene = pyrender.Scene(ambient_light=[0.15] * 3)
    ring = trimesh.creation.torus(0.4, 0.15, major_sections=128, minor_sections=64)
    stripes = (np.indices((256, 256, 3)).sum(axis=0) // 16 % 2 * 150 + 100).astype("u1")
    labels = {}
    for index in range(8):
        material = pyrender.MetallicRoughnessMaterial(
            baseColorFactor=[1, index / 8, 0.3, 1], baseColorTexture=stripes, metallicFactor=0.3, roughnessFactor=0.5)
        shape = pyrender.Primitive(ring.vertices, ring.vertex_normals, texcoord_0=ring.vertices[:, :2] + 0.5,
                                   indices=ring.faces, material=material)
        place = [index % 4 * 1.2 - 1.8, index // 4 * 1.3, 0.7]
        pose = transforms.compose_matrix(angles=[index, 0.4, 0], translate=place)
        labels[scene.add(pyrender.Mesh([shape]), pose=pose)] = (30 * index + 30, 0, 0)
    scene.add(pyrender.Mesh.from_trimesh(trimesh.creation.box([7, 6, 0.1]), smooth=False))
    scene.add(pyrender.DirectionalLight(intensity=3), pose=transforms.euler_matrix(0.5, 0.3, 0))
    camera = scene.add(pyrender.PerspectiveCamera(0.9))
    renderer = pyrender.OffscreenRenderer(640, 480)

    def draw(frame: int) -> dict[str, Array]:
        scene.set_pose(camera, transforms.compose_matrix(angles=[0.9, 0, 0], translate=[0.05 * frame, -2.5, 3]))
        colour, depth = renderer.render(scene, flags, seg_node_map=labels)
        return {"colour": colour, "depth": depth}

    return draw


SCENES: Scenes = {
    "lit": partial(rings, Flags.NONE),
    "shadows": partial(rings, Flags.SHADOWS_DIRECTIONAL),
    "segmentation": partial(rings, Flags.SEG),
    "wireframe": partial(rings, Flags.ALL_WIREFRAME),
}
