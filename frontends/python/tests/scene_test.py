import warnings

import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import lanegl
from support import (BLUE, CORNERS, FRONT, GREEN, QUARTERS, RED, YELLOW, covered_in, covering, moved, quarters_of,
                     square, square_gltf, square_obj)


@pytest.fixture
def textured_obj(tmp_path):
    (tmp_path / "square.mtl").write_text("newmtl paint\nKd 1 1 1\nmap_Kd quarters.png\n")
    Image.fromarray(QUARTERS).save(tmp_path / "quarters.png")
    (tmp_path / "square.obj").write_text(square_obj("mtllib square.mtl\nusemtl paint\n"))
    return tmp_path / "square.obj"


def quarters_in(scene):
    return quarters_of(scene.render(FRONT, passes="albedo").albedo)


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_a_model_loads_from_memory(kind):
    assert_array_equal(covered_in(lanegl.load(kind(square_gltf()))), covering())


def test_a_scene_does_not_need_the_bytes_afterwards():
    contents = bytearray(square_gltf())
    scene = lanegl.load(contents)
    contents[:] = bytes(len(contents))
    assert_array_equal(covered_in(scene), covering())


def test_bytes_read_other_files_only_from_the_folder_that_is_given(textured_obj):
    contents = textured_obj.read_bytes()
    assert quarters_in(lanegl.load(contents, format="obj", folder=textured_obj.parent)) == [RED, GREEN, BLUE, YELLOW]
    with pytest.warns(lanegl.MissingFileWarning, match="square.mtl"):
        lanegl.load(contents, format="obj")


def test_a_file_reads_outside_its_folder_only_if_allowed(textured_obj):
    inner = textured_obj.parent / "inner/square.obj"
    inner.parent.mkdir()
    inner.write_text(square_obj("mtllib ../square.mtl\nusemtl paint\n"))
    assert quarters_in(lanegl.load(inner, allowed_folders=[textured_obj.parent])) == [RED, GREEN, BLUE, YELLOW]
    with pytest.warns(lanegl.MissingFileWarning, match="square.mtl"):
        lanegl.load(inner)


def test_a_missing_texture_is_a_warning_at_the_callers_line_once(textured_obj):
    (textured_obj.parent / "quarters.png").unlink()
    with pytest.warns(lanegl.MissingFileWarning, match="quarters.png") as caught:
        scene = lanegl.load(textured_obj)
        scene.render(FRONT)
        scene.render(FRONT)
    assert [warning.filename for warning in caught] == [__file__]
    assert scene.missing == [str(caught[0].message)]
    assert {path.name for path in scene.named_files} == {"square.mtl", "quarters.png"}


def test_a_texture_that_a_frame_finds_unreadable_is_a_warning(textured_obj):
    texture = textured_obj.parent / "quarters.png"
    texture.write_bytes(texture.read_bytes()[:50])
    with pytest.warns(lanegl.MissingFileWarning, match="quarters.png"):
        lanegl.load(textured_obj).render(FRONT)


def test_a_warning_that_is_made_an_error_leaves_the_scene_as_it_was(textured_obj):
    (textured_obj.parent / "square.mtl").unlink()
    scene = lanegl.Scene()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for _ in range(2):
            with pytest.raises(lanegl.MissingFileWarning):
                scene.add(textured_obj)
    assert scene.nodes == [] and scene.missing == []


def test_what_a_picture_lacks_is_a_warning():
    with pytest.warns(lanegl.ModelWarning, match="ACME_materials_fur") as caught:
        scene = lanegl.load(square_gltf(extensionsUsed=["ACME_materials_fur"]))
    assert scene.warnings == [str(warning.message) for warning in caught]


def test_nodes_have_names_parents_and_ids_that_the_id_pass_shows():
    scene = lanegl.Scene()
    left = scene.add(square_gltf(), transform=moved(x=-1))
    right = scene.add(square(name="café"), transform=moved(x=1))
    panel = scene.find("panel")
    assert lanegl.Node(panel, left, "panel", True) in scene.nodes
    assert [node.id for node in scene.nodes if node.parent == 0] == [left, right]
    assert scene.names == {panel: "panel", right: "café"}
    assert_array_equal(scene.render(FRONT, passes="id").id, panel * covering(0, 16) + right * covering(16, 32))

    scene.set_visible("café", False)
    assert_array_equal(covered_in(scene), covering(0, 16))
    scene.set_visible(right, True)
    scene.remove(left)
    assert_array_equal(scene.render(FRONT, passes="id").id, right * covering(16, 32))


def test_a_node_moves_by_the_last_column():
    scene = lanegl.load(square_gltf())
    scene.set_transform("panel", moved(x=0.5, y=0.25))
    assert_array_equal(scene.transform("panel"), moved(x=0.5, y=0.25))
    assert_array_equal(covered_in(scene), covering(12, 28, 2, 18))
    assert_allclose(scene.bounds, [[-0.5, -0.75, 0], [1.5, 1.25, 0]])


def test_vertices_change():
    scene = lanegl.Scene()
    node = scene.add(square(normals=[[0, 0, 1]] * 4))
    assert_array_equal(scene.vertices(node), CORNERS)
    scene.set_vertices(node, CORNERS * (0.5, 1, 1), normals=[[0.6, 0, 0.8]] * 4)
    frame = scene.render(FRONT, passes="model_normal")
    assert_allclose(frame.model_normal, covering(12, 20)[..., None] * (0.6, 0, 0.8), atol=1e-4)


def test_time_poses_the_model():
    scene = lanegl.load(square_gltf(), time=1, animation="slide")
    assert_array_equal(covered_in(scene), covering(12, 28))
    scene.set_time(2)
    assert_array_equal(covered_in(scene), covering(16, 32))


def test_a_variant_chooses_the_material():
    variants = "KHR_materials_variants"
    primitive = {"attributes": {"POSITION": 0}, "material": 0,
                 "extensions": {variants: {"mappings": [{"material": 1, "variants": [0]}]}}}
    model = square_gltf(
        extensionsUsed=[variants], extensions={variants: {"variants": [{"name": "lime"}]}},
        materials=[{"pbrMetallicRoughness": {"baseColorFactor": color}} for color in ([1, 0, 0, 1], [0, 1, 0, 1])],
        meshes=[{"primitives": [primitive]}])
    assert [quarters_in(lanegl.load(model, variant=name))[0] for name in (None, "lime", 0)] == [RED, GREEN, GREEN]


def test_the_up_axis_turns_an_orbit():
    scene = lanegl.load(square())
    assert scene.up_axis == "y"
    scene.up_axis = "z"
    camera = scene.render(lanegl.Camera.orbit(0, 0, distance=4), size=8).camera
    assert scene.up_axis == "z"
    assert_allclose(camera.pose[:3, 3], [0, -4, 0], atol=1e-6)


def test_points_are_sampled_from_the_surface():
    positions, normals = lanegl.load(square(), transform=moved(z=3)).sample_points(400)
    assert positions.shape == (400, 3)
    assert_allclose([positions.min(axis=0), positions.max(axis=0)], [[-1, -1, 3], [1, 1, 3]], atol=0.15)
    assert_allclose(normals, [[0, 0, 1]] * 400, atol=1e-6)
