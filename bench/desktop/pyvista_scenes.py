"""PyVista's off-screen plotter with its defaults, at 1024 x 768."""

import importlib
import os
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scene import Array, Draw, Scenes

os.environ["VTK_DEFAULT_OPENGL_WINDOW"] = "vtkEGLRenderWindow"
pyvista = importlib.import_module("pyvista")


def orbit(fill: Callable[[Any], None]) -> Draw:
    plotter = pyvista.Plotter(off_screen=True)
    fill(plotter)
    plotter.show(auto_close=False)

    def draw(frame: int) -> dict[str, Array]:
        plotter.camera.azimuth = 7 * frame
        plotter.render()
        return {"colour": plotter.screenshot(return_img=True)}

    return draw


def knot(resolution: int) -> Any:
    return pyvista.ParametricFigure8Klein(u_res=resolution, v_res=resolution)


def surface(plotter: Any) -> None:
    mesh = knot(500)
    plotter.add_mesh(mesh, scalars=mesh.points[:, 0], smooth_shading=True)


def cells(plotter: Any) -> None:
    mesh = knot(120)
    plotter.add_mesh(mesh, scalars=np.arange(mesh.n_cells) // 7 % 23, show_edges=True)


def lines(plotter: Any) -> None:
    turn = np.linspace(0, 120, 6000)
    plotter.add_mesh(pyvista.lines_from_points(np.c_[np.sin(turn), np.cos(1.1 * turn), turn / 60]), line_width=3)
    plotter.add_mesh(knot(40), style="wireframe", color="black")


def points(plotter: Any) -> None:
    cloud = np.random.default_rng(1).normal(size=(50_000, 3))
    plotter.add_points(cloud, scalars=cloud[:, 2], render_points_as_spheres=True, point_size=7)
    plotter.disable_anti_aliasing()  # with it, llvmpipe shifts each sphere's shading by half a pixel


def volume(plotter: Any) -> None:
    grid = pyvista.ImageData(dimensions=(96, 96, 96))
    x, y, z = (grid.points / 12).T
    grid["density"] = (np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)).astype("f4")
    plotter.add_volume(grid, opacity="sigmoid", mapper="gpu")


def translucent(plotter: Any) -> None:
    for index, colour in enumerate(("red", "green", "blue")):
        plotter.add_mesh(knot(100).rotate_x(60 * index), color=colour, opacity=0.4, smooth_shading=True)


def depth_peeling(plotter: Any) -> None:
    translucent(plotter)
    plotter.disable_anti_aliasing()  # with it, llvmpipe draws nothing
    plotter.enable_depth_peeling(6)


def shadows(plotter: Any) -> None:
    plotter.add_mesh(knot(150), smooth_shading=True, pbr=True, roughness=0.4)
    plotter.add_mesh(pyvista.Plane(center=(0, 0, -1.5), i_size=8, j_size=8))
    plotter.enable_shadows()


SCENES: Scenes = {
    fill.__name__: partial(orbit, fill)
    for fill in (surface, cells, lines, points, volume, translucent, depth_peeling, shadows)
}
