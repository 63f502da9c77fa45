import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageSequence

import lanegl
from support import FRONT, square_gltf


def frames_in(file):
    return [np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(file)))]


def played(times, **options):
    scene = lanegl.load(square_gltf(), color="tomato")
    scene.hold_framing(times)
    for time in times:
        scene.set_time(time)
        yield scene.render(size=(150, 70), **options)


# More than are compressed at once, and some of them alike.
TIMES = [*np.linspace(0, 2, 30), 2, 2, 0]


@pytest.mark.parametrize("background", ["transparent", "#00f8", "white"])
def test_at_quality_100_every_frame_comes_back_as_it_was(background):
    frames = list(played(TIMES, background=background))
    decoded = frames_in(lanegl.encode_animation(frames, quality=100))
    assert len(decoded) == len(frames)
    for found, frame in zip(decoded, frames):
        seen = frame.color[..., 3] > 0
        assert_array_equal(found[..., 3], frame.color[..., 3])
        assert_array_equal(found[seen], frame.color[seen])


def test_with_loss_the_alpha_is_exact_and_nothing_leaves_a_trail(tmp_path):
    lanegl.save_animation(tmp_path / "slide.webp", played(TIMES, background="transparent"))
    decoded = frames_in((tmp_path / "slide.webp").read_bytes())
    for found, frame in zip(decoded, played(TIMES, background="transparent"), strict=True):
        solid = frame.color[..., 3] == 255
        assert_array_equal(found[..., 3], frame.color[..., 3])
        assert np.abs(found[solid].astype(int) - frame.color[solid]).mean() < 3


def test_the_rate_is_kept_although_webp_counts_whole_milliseconds():
    frame = lanegl.load(square_gltf()).render(FRONT)
    picture = Image.open(io.BytesIO(lanegl.encode_animation([frame] * 24, fps=24)))
    assert picture.info["loop"] == 0
    durations = [each.convert().info["duration"] for each in ImageSequence.Iterator(picture)]
    assert sum(durations) == 1000 and set(durations) == {41, 42}


def test_a_held_framing_takes_in_every_pose():
    scene = lanegl.load(square_gltf())
    assert scene.duration == 2
    scene.hold_framing([1, 2])
    assert_allclose(scene.bounds[:, 0], [-0.5, 2])
    assert len({frame.camera for frame in played([0, 1, 2])}) == 1
    scene.hold_framing([])
    assert_allclose(scene.bounds[:, 0], [-0.5, 1.5])


def test_info_lists_what_a_scene_holds():
    scene = lanegl.load(square_gltf(extensions={"KHR_materials_variants": {"variants": [{"name": "night"}]}}))
    assert scene.info == lanegl.SceneInfo(2, 0, 0, 0, 6, [], [], [("slide", 2)], [("eye", False)], ["night"])
    scene.add(lanegl.Mesh(np.eye(3), uvs=np.zeros((3, 2)), texture=np.zeros((2, 5, 3))))
    assert (scene.info.points, scene.info.vertices) == (3, 9)
    assert [(texture.width, texture.height) for texture in scene.info.textures] == [(5, 2)]
