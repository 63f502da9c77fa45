import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import lanegl
from lanegl import Camera, Error, Mesh
from support import CORNERS, FACES, FRONT, INTRINSICS, UVS, covered_in, covering, square, square_gltf, square_obj

REFUSALS = [
    (FileNotFoundError, "absent.glb", lambda scene: scene.add("absent.glb")),
    (Error, "^broken.glb: GLB version 0", lambda scene: scene.add("broken.glb")),
    (Error, "GLB version 0", lambda scene: scene.add(b"glTF" + bytes(30))),
    (ValueError, "null character", lambda scene: scene.add("broken.glb\0")),
    (TypeError, r"lanegl.Mesh\(positions, faces\).*not ndarray", lambda scene: scene.add(CORNERS)),
    (TypeError, "a path has no option 'smooth'", lambda scene: scene.add("broken.glb", smooth=True)),
    (TypeError, "a Mesh has no option 'time'", lambda scene: scene.add(square(), time=1)),
    (TypeError, "allowed_folders must be a list", lambda scene: scene.add("broken.glb", allowed_folders="/textures")),
    (ValueError, "usdz", lambda scene: scene.add(square_gltf(), format="usdz")),
    (Error, "dance", lambda scene: scene.add(square_gltf(), animation="dance")),
    (ValueError, "transform must have the shape", lambda scene: scene.add(square(), transform=np.eye(3))),
    (ValueError, "transform", lambda scene: scene.add(square(), transform=np.full((4, 4), np.nan))),

    (ValueError, r"positions must have the shape \(N, 3\), not \(3, 4\)", lambda _: Mesh(CORNERS.T)),
    (TypeError, "positions must hold numbers, not NoneType", lambda _: Mesh(None)),
    (ValueError, "positions is not an array", lambda _: Mesh([[0, 0, 0], [0]])),
    (TypeError, "faces must hold integers, not float64", lambda _: Mesh(CORNERS, FACES / 1)),
    (ValueError, "faces .* has -1", lambda _: Mesh(CORNERS, [[0, 1, -1]])),
    (ValueError, "faces .* has 4294967298", lambda _: Mesh(CORNERS, [[0, 1, 2 ** 32 + 2]])),
    (ValueError, "names vertex 4", lambda scene: scene.add(Mesh(CORNERS, [[0, 1, 4]]))),
    (ValueError, r"colors must have the shape \(4, 3 or 4\)", lambda _: square(colors=np.zeros((3, 4), np.uint8))),
    (ValueError, "colors must be from 0 to 1 as float64, but has 255", lambda _: square(colors=np.full((4, 3), 255.0))),
    (ValueError, "colors .* has nan", lambda _: square(colors=np.full((4, 3), np.nan))),
    (ValueError, "texture .* has 256", lambda _: square(uvs=UVS, texture=[[[256, 0, 0]]])),
    (ValueError, "texture", lambda scene: scene.add(square(texture=[[[255, 0, 0]]]))),

    (ValueError, "absent", lambda scene: scene.transform("absent")),
    (ValueError, "99", lambda scene: scene.set_visible(99, False)),
    (TypeError, "node .* must be an integer, not float", lambda scene: scene.remove(1.0)),
    (ValueError, "vertices|positions", lambda scene: scene.set_vertices("square", CORNERS[:3])),
    (ValueError, "up_axis must be one of x, y, z, -x, -y, -z, not 'w'", lambda scene: setattr(scene, "up_axis", "w")),
    (TypeError, "start must be made by Camera.orbit", lambda scene: scene.turntable(4, start=FRONT)),
    (TypeError, "cannot be pickled", pickle.dumps),
    (TypeError, "cannot be pickled or copied", copy.copy),

    (ValueError, "one of color, depth, .* not 'colour'", lambda scene: scene.render(passes=["colour"])),
    (ValueError, "pass", lambda scene: scene.render(passes=[])),
    (ValueError, "0x8", lambda scene: scene.render(size=(0, 8))),
    (ValueError, "16384", lambda scene: scene.render(size=(16385, 8))),
    (ValueError, r"size must be \(width, height\)", lambda scene: scene.render(size=(8, 8, 4))),
    (TypeError, "the height must be an integer, not float", lambda scene: scene.render(size=(8, 8.5))),
    (ValueError, "background must be .* not 'mauve'", lambda scene: scene.render(background="mauve")),
    (TypeError, "a camera must be a lanegl.Camera, not int", lambda scene: scene.render((8, 8))),
    (TypeError, "look must be a lanegl.Look", lambda scene: scene.render(look="studio.hdr")),
    (ValueError, "supersample must be from 1 to 8, not 9", lambda scene: scene.render(supersample=9)),
    (ValueError, "supersampled picture is 20000x20", lambda scene: scene.render(size=(10000, 10), supersample=2)),
    (ValueError, "exposure", lambda scene: scene.render(look=lanegl.Look(exposure=-1))),
    (ValueError, "rotation", lambda scene: scene.render(look=lanegl.Look(environment_rotation=np.inf))),
    (ValueError, "zoom", lambda scene: scene.render(Camera.orbit(zoom=0))),
    (ValueError, "smoothing angle", lambda scene: scene.add(square_gltf(), smooth_angle=181)),
    (ValueError, "finite", lambda scene: scene.hold_framing([0, np.nan])),
    (ValueError, "at least one frame", lambda _: lanegl.encode_animation([])),
    (ValueError, "frame rate", lambda scene: lanegl.encode_animation([scene.render(FRONT)], fps=120)),
    (ValueError, "the first was 8x8", lambda scene: lanegl.encode_animation(scene.render(size=n) for n in (8, 9))),
    (TypeError, "a list or a generator", lambda scene: lanegl.encode_animation(scene.render(FRONT))),
    (ValueError, "must end in .webp", lambda scene: lanegl.save_animation("a.gif", [scene.render(FRONT)])),
    (FileNotFoundError, "absent", lambda scene: lanegl.save_animation("absent/a.webp", [scene.render(FRONT)])),
    (Error, "deadline", lambda scene: scene.render(size=2048, time_limit=1e-9)),
    (FileNotFoundError, "absent.hdr", lambda _: lanegl.Look(environment="absent.hdr")),
    (Error, "broken.glb", lambda _: lanegl.Look(environment="broken.glb")),
    (FileNotFoundError, "absent.frag", lambda _: lanegl.Look(fragment_shader="absent.frag")),

    (TypeError, "azimuth must be a number, not str", lambda _: Camera.orbit("30")),
    (ValueError, "fov|field of view", lambda scene: scene.render(Camera.orbit(fov=0))),
    (ValueError, "eye", lambda scene: scene.render(Camera.look_at((0, 0, 0)))),
    (ValueError, "skew", lambda _: Camera.from_intrinsics(np.transpose(INTRINSICS), size=8)),
    (ValueError, "not 'blender'", lambda _: Camera.from_intrinsics(INTRINSICS, size=8, convention="blender")),
    (ValueError, "not 3", lambda _: Camera.from_intrinsics(INTRINSICS, size=8, distortion=[0, 0, 0])),
    (ValueError, "thin prism", lambda _: Camera.from_intrinsics(INTRINSICS, size=8, distortion=[1] * 12)),

    (FileNotFoundError, "absent", lambda scene: scene.render(FRONT).save("absent/frame.png")),
    (ValueError, "bmp", lambda scene: scene.render(FRONT).save("frame.bmp")),
    (ValueError, "depth", lambda scene: scene.render(FRONT, passes="depth").encode("jpg")),
]


@pytest.fixture(scope="module")
def scene():
    return lanegl.load(square(name="square"))


@pytest.mark.parametrize("exception, message, call", REFUSALS, ids=[message for _, message, _ in REFUSALS])
def test_bad_input_is_named_and_changes_nothing(scene, tmp_path, monkeypatch, exception, message, call):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.glb").write_bytes(b"glTF" + bytes(30))
    with pytest.raises(exception, match=message):
        call(scene)
    assert len(scene.nodes) == 1
    assert_array_equal(covered_in(scene), covering())


def test_an_error_can_come_back_from_a_worker():
    assert type(pickle.loads(pickle.dumps(Error("cause")))) is Error


def test_a_message_may_quote_what_is_not_utf8():
    with pytest.warns(lanegl.MissingFileWarning, match="caf.*mtl"):
        lanegl.load(square_obj("mtllib café.mtl\nusemtl paint\n").encode("latin-1"), format="obj")


def test_an_array_that_was_replaced_by_a_smaller_one_is_not_encoded(scene):
    frame = scene.render(FRONT)
    frame.arrays["color"] = frame.color[:4]
    with pytest.raises(ValueError, match="color is no longer an array of the frame's size"):
        frame.encode()
