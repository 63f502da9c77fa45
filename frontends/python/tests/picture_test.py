"""Each option of a picture reaches the renderer, and does what its name says."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lanegl
from lanegl import Camera, Look
from support import FRONT, covered_in, covering, square, square_gltf

# Two faces that meet at 90 degrees along the y axis, with the fold towards the viewer or away. The valley has a floor.
RIDGE = b"v 0 -1 1\nv 0 1 1\nv -1 -1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\nf 3 1 2 4\nf 1 5 6 2\n"
VALLEY = RIDGE.replace(b" 1\nv 0 1 1", b" -1\nv 0 1 -1") + b"f 3 5 1\n"


def brightness(scene, camera=FRONT, **options):
    return scene.render(camera, **options).color[..., :3].mean(axis=2)


def test_a_picture_has_a_shadow_and_occlusion_unless_it_is_told_not_to():
    scene = lanegl.load(VALLEY)
    camera = Camera.orbit(10, 40)
    plain, shadow, occlusion, both = (brightness(scene, camera, size=96, shadow=each, occlusion=other)
                                      for other in (False, True) for each in (False, True))
    covered = covered_in(scene, camera, size=96)
    assert (plain - shadow)[~covered].max() > 5 and np.median((plain - shadow)[covered]) == 0
    assert (plain - occlusion)[covered].max() > 5 and np.median((plain - occlusion)[~covered]) == 0
    assert_array_equal(brightness(scene, camera, size=96), both)


def test_edges_follow_the_fold_and_a_wireframe_the_diagonals_too():
    scene = lanegl.load(RIDGE, color="white")
    plain, edges, wireframe = (brightness(scene, size=(128, 96), **options)[48]
                               for options in ({}, {"edges": True}, {"wireframe": True}))
    assert (plain - edges)[62:66].max() > 20 and (plain - edges)[40:56].max() == 0
    assert (plain - wireframe)[40:56].max() > 20


def test_supersampling_gives_an_edge_more_shades():
    scene = lanegl.load(square())
    shades = [len(np.unique(scene.render(size=48, background="transparent", supersample=n).color[..., 3]))
              for n in (1, 4)]
    assert shades[0] <= 5 and shades[1] > 16


def test_exposure_and_rotation_change_the_light_and_survive_pickling():
    scene = lanegl.load(square(color="grey"))
    dim, usual, turned, whole_turn = (
        brightness(scene, look=pickle.loads(pickle.dumps(look)))[12, 16]
        for look in (Look(exposure=0.25), Look(), Look(environment_rotation=120), Look(environment_rotation=360)))
    assert dim < 0.7 * usual and abs(turned - usual) > 5 and abs(whole_turn - usual) <= 1


@pytest.mark.parametrize("angle, sideways", [(80, 0.5 ** 0.5), (100, 0)])
def test_a_fold_is_smoothed_below_the_angle(angle, sideways):
    normals = lanegl.load(RIDGE, smooth_angle=angle).render(FRONT, passes="model_normal").model_normal
    assert_allclose(normals[12, 16, 0], sideways, atol=0.05)


def test_a_colour_replaces_the_material():
    albedo = lanegl.load(square_gltf(), color="SteelBlue").render(FRONT, passes="albedo").albedo
    assert albedo[12, 16].tolist() == [70, 130, 180, 255]


def test_zoom_magnifies_the_middle():
    camera = Camera.orbit(0, 0, fov=np.degrees(2 * np.arctan(12 / 32)), distance=4, zoom=0.5)
    assert_array_equal(covered_in(lanegl.load(square()), camera, size=(32, 24)), covering(12, 20, 8, 16))


@pytest.mark.parametrize("axis, up", [("-x", [-1, 0, 0]), ("-y", [0, -1, 0]), ("-z", [0, 0, -1])])
def test_a_negative_axis_can_be_up(axis, up):
    scene = lanegl.load(square())
    scene.up_axis = axis
    assert scene.up_axis == axis
    assert_allclose(scene.render(Camera.orbit(0, 0), size=8).camera.pose[:3, 1], up, atol=1e-12)
