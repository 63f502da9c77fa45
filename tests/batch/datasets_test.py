#!/usr/bin/env python3
"""Passes and cameras against geometry, and the formats of their files."""

import itertools
import json
import math
import struct
import unittest
import zlib
from dataclasses import dataclass
from typing import Iterator

from batch_support import CommandCase, Document, Vector, float_rows, read_npy, read_png, sphere, square

PASSES = " --passes color,depth,normal,mask --background transparent "
COEFFICIENTS = "k1", "k2", "k3", "k4", "p1", "p2"
FRONT = {"transform_matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 3], [0, 0, 0, 1]]}


def dot(first: Vector, second: Vector) -> float:
    return sum(a * b for a, b in zip(first, second))


def along(start: Vector, direction: Vector, distance: float) -> Vector:
    return [a + distance * b for a, b in zip(start, direction)]


def undistorted(camera: Document, seen: Vector) -> Vector:
    """Inverts OpenCV's mild distortions by iteration. y points down."""
    k1, k2, k3, k4, p1, p2 = (camera.get(key, 0) for key in COEFFICIENTS)
    x, y = seen
    for _ in range(30 if "k1" in camera else 0):
        r2 = x * x + y * y
        radial = 1 + k1 * r2 + k2 * r2 ** 2 + k3 * r2 ** 3 + k4 * r2 ** 4
        x, y = ((seen[0] - 2 * p1 * x * y - p2 * (r2 + 2 * x * x)) / radial,
                (seen[1] - 2 * p2 * x * y - p1 * (r2 + 2 * y * y)) / radial)
    return x, y


def ray(camera: Document, x: int, y: int) -> tuple[Vector, Vector]:
    """Through a pixel's centre, as nerfstudio casts it. The direction has a depth of 1."""
    seen = (x + 0.5 - camera["cx"]) / camera["fl_x"], (y + 0.5 - camera["cy"]) / camera["fl_y"]
    right, down = undistorted(camera, seen)
    up = -down
    is_flat = camera["camera_model"] == "ORTHOPHOTO"
    start, direction = ((right, up, 0, 1), (0, 0, -1, 0)) if is_flat else ((0, 0, 0, 1), (right, up, -1, 0))
    rows = camera["transform_matrix"][:3]
    return [dot(row, start) for row in rows], [dot(row, direction) for row in rows]


@dataclass
class Pixel:
    start: Vector
    direction: Vector
    depth: float
    normal: Vector  # in the model's space
    mask: int
    alpha: int

    def point(self) -> Vector:
        return along(self.start, self.direction, self.depth)


class Datasets(CommandCase):
    def cameras(self, folder: str = "out", name: str = "transforms.json") -> list[Document]:
        file = json.loads((self.folder / folder / "m.gltf.views" / name).read_text())
        return [file | frame for frame in file["frames"]]

    def pixels(self) -> Iterator[Pixel]:
        folder = self.folder / "out/m.gltf.views"
        for camera in self.cameras():
            depth = read_npy(folder / camera["depth_file_path"], camera["w"], camera["h"])
            color, normal, mask = (read_png(folder / camera[key])
                                   for key in ("file_path", "normal_file_path", "mask_file_path"))
            for y, x in itertools.product(range(camera["h"]), range(camera["w"])):
                seen = [value / 127.5 - 1 for value in normal[y][x][:3]]
                turned = [dot(row, seen) for row in camera["transform_matrix"][:3]]
                yield Pixel(*ray(camera, x, y), depth[y][x], turned, mask[y][x][0], color[y][x][3])

    def check_sphere(self, centre: Vector, radius: float, slack: float = 0) -> None:
        """`slack` is how far a sample may be from its ray, in radii."""
        hits = 0
        for pixel in self.pixels():
            nearest = dot(along(centre, pixel.start, -1), pixel.direction) / dot(pixel.direction, pixel.direction)
            miss = math.dist(along(pixel.start, pixel.direction, nearest), centre) / radius
            if abs(miss - 1) > 0.005 + slack:
                self.assertEqual(pixel.mask, 255 if miss < 1 else 0)
            if miss < 0.8 or miss > 1.2:
                self.assertEqual(pixel.alpha, pixel.mask)
            if pixel.mask == 0:
                self.assertEqual(pixel.depth, 0)
                continue
            hits += 1
            outwards = [value / radius for value in along(pixel.point(), centre, -1)]
            self.assertAlmostEqual(math.hypot(*outwards), 1, delta=0.003 + slack)
            self.assertLess(pixel.depth, nearest + 0.1 * radius)
            self.assertLess(math.dist(pixel.normal, outwards), 0.02 + slack)
        self.assertGreater(hits, 200)

    def test_depth_lands_on_a_sphere_through_every_kind_of_camera(self) -> None:
        centre, radius = (5000, -700, 90), 250
        model = sphere(48, translation=centre, scale=[radius] * 3)
        model["cameras"] = [{"name": "wide", "type": "perspective", "perspective": {"yfov": 0.9, "znear": 1}}]
        model["nodes"].append({"camera": 0, "translation": [5100, -650, 900], "scale": [3, 3, 3]})
        self.save("m.gltf", model)
        self.save("cameras.json", {"w": 80, "h": 60, "fl_x": 90, "fl_y": 70, "cx": 30, "cy": 36, "frames": [
            {"transform_matrix": [[0, 0, 1, 5800], [0, 1, 0, -700], [-1, 0, 0, 90], [0, 0, 0, 1]]}]})
        for views in ("", "--ortho", "--turntable 2", "--views 2 --up z", "--views 2 --ortho", "--camera wide",
                      "--cameras cameras.json"):
            with self.subTest(views):
                self.render("m.gltf -o out --size 40x30" + PASSES + views)
                self.check_sphere(centre, radius)
        for key, value in {"fl_x": 45, "fl_y": 35, "cx": 15, "cy": 18}.items():
            self.assertAlmostEqual(self.cameras()[0][key], value)

    def test_a_normalized_model_fits_the_unit_sphere_and_its_cameras_can_be_used_again(self) -> None:
        self.save("m.gltf", sphere(48, translation=(5000, -700, 90), scale=[250] * 3))
        for views in "--views 2", "--views 2 --ortho":
            self.render("m.gltf -o out --size 40x30 --normalize" + PASSES + views)
            self.check_sphere((0, 0, 0), 1 / math.sqrt(3))
            first = self.cameras()[1]
            self.assertLess(math.dist(first["model_center"], (5000, -700, 90)), 1e-3)
            self.assertAlmostEqual(first["model_scale"] * 250, 1 / math.sqrt(3), places=5)
            self.render("m.gltf -o out --cameras out/m.gltf.views/transforms.json" + PASSES)
            self.check_sphere((0, 0, 0), 1 / math.sqrt(3))
            for row, earlier in zip(self.cameras()[1]["transform_matrix"], first["transform_matrix"]):
                self.assertLess(math.dist(row, earlier), 1e-9)

    def test_each_frame_keeps_its_size(self) -> None:
        self.save("m.gltf", sphere(48))
        sizes = [(40, 30), (24, 48), (40, 30)]
        self.save("cameras.json", {"fl_x": 30, "w": 40, "h": 30, "frames": [FRONT, FRONT | {"w": 24, "h": 48}, FRONT]})
        for option, wanted in ("", sizes), ("--size 32", [(32, 32)] * 3):
            self.render("m.gltf -o out --cameras cameras.json" + PASSES + option)
            self.assertEqual([(camera["w"], camera["h"]) for camera in self.cameras()], wanted)
            pictures = [read_png(self.folder / "out/m.gltf.views" / camera["file_path"]) for camera in self.cameras()]
            self.assertEqual([(len(rows[0]), len(rows)) for rows in pictures], wanted)
            self.check_sphere((0, 0, 0), 1)

    def test_distortion_is_drawn_and_written_back(self) -> None:
        self.save("m.gltf", sphere(48))
        values = [0.4, 0.1, 0.05, 0.02, 0.03, -0.02]
        single, listed = dict(zip(COEFFICIENTS, values)), {"distortion_params": values}
        forms: list[tuple[Document, Document]] = [(single, {}), (listed, {}), ({}, single), ({"k1": -0.1}, listed)]
        for top, frame in forms:
            self.save("cameras.json", {"fl_x": 60, "w": 64, "h": 56, **top, "frames": [FRONT | frame]})
            self.render("m.gltf -o out --cameras cameras.json" + PASSES)
            self.assertEqual([self.cameras()[0][key] for key in COEFFICIENTS], values)
        # The nearest of samples that are half a pixel apart, at a depth of less than 3.
        self.check_sphere((0, 0, 0), 1, slack=math.hypot(0.25, 0.25) * 3 / 60)
        self.assertNotIn("m.gltf.views/transforms_train.json", self.files())

        self.save("cameras.json", {"fl_x": 60, "w": 64, "h": 56, "frames": [FRONT, FRONT | listed]})
        self.render("m.gltf -o out --cameras cameras.json")
        self.assertEqual([camera.get("k1") for camera in self.cameras()], [None, 0.4])

    def test_depth_is_exact_on_two_planes_and_never_between_them(self) -> None:
        model = square()
        model["nodes"].append({"mesh": 0, "translation": [0, 0, 0.5], "scale": [0.5, 0.5, 0.5]})
        self.save("m.gltf", model)
        self.render("m.gltf -o out --size 40x30" + PASSES)
        heights = set()
        for pixel in self.pixels():
            if pixel.mask:
                height = round(2 * pixel.point()[2]) / 2
                self.assertAlmostEqual(pixel.point()[2], height, delta=1e-3)
                self.assertLess(math.dist(pixel.normal, (0, 0, 1)), 0.01)
                heights.add(height)
        self.assertEqual(heights, {0, 0.5})

    def test_a_turntable_keeps_its_distance_and_cuts_nothing_off(self) -> None:
        self.save("m.gltf", sphere(8, scale=[3, 1, 0.5], rotation=[0, 0, 0.6, 0.8]))
        self.render("m.gltf -o out --size 24x32 --turntable 8 --azimuth 0 --elevation 30 --passes mask")
        places = [[row[3] for row in camera["transform_matrix"][:3]] for camera in self.cameras()]
        for index, (x, y, z) in enumerate(places):
            self.assertAlmostEqual(math.hypot(x, y, z), math.hypot(*places[0]), places=5)
            self.assertAlmostEqual(y / math.hypot(x, y, z), 0.5, places=5)
            self.assertAlmostEqual(math.remainder(math.degrees(math.atan2(x, z)) - 45 * index, 360), 0, places=3)
            mask = read_png(self.folder / f"out/m.gltf.views/mask_{index:04}.png")
            self.assertEqual({*mask[0], *mask[-1], *(row[0] for row in mask), *(row[-1] for row in mask)}, {b"\0"})

    def test_views_follow_their_seed_and_cover_the_sphere(self) -> None:
        self.save("m.gltf", sphere(4))
        for folder, seed in ("out", 1), ("same", 1), ("other", 2):
            self.render(f"m.gltf -o {folder} --size 4 --views 32 --seed {seed}")
        self.assertTrue(self.cameras() == self.cameras("same") != self.cameras("other"))
        octants = {tuple(row[3] > 0 for row in camera["transform_matrix"][:3]) for camera in self.cameras()}
        self.assertEqual(len(octants), 8)

    def test_cameras_in_the_original_nerf_form_give_the_same_views(self) -> None:
        self.save("m.gltf", sphere(6, scale=[1, 2, 3]))
        self.render("m.gltf -o out --size 32 --turntable 3 --no-shadow --no-occlusion")
        frames = self.cameras(name="transforms_train.json")
        self.assertAlmostEqual(frames[0]["camera_angle_x"], math.radians(30))
        self.assertEqual(self.cameras(name="transforms_test.json"), [])
        self.save("cameras.json", {"frames": [{key: frame[key] for key in ("camera_angle_x", "transform_matrix")}
                                              for frame in frames]})
        self.render("m.gltf -o again --size 32 --cameras cameras.json")
        for frame in frames:
            first, second = (self.folder / top / "m.gltf.views" / (frame["file_path"] + ".png")
                             for top in ("out", "again"))
            self.assertEqual(first.read_bytes(), second.read_bytes())

    def test_bad_cameras_are_named(self) -> None:
        self.save("m.gltf", square())
        pose = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 5], [0, 0, 0, 1]]
        good = {"camera_angle_x": 1, "frames": [{"transform_matrix": pose}]}
        faults: Document = {"lanegl_version": 2, "camera_angle_x": 40, "k5": 0.1, "camera_model": "OPENCV_FISHEYE",
                            "is_fisheye": True, "distortion_params": [0.1, 0, 0, 0],
                            "frames": [{"transform_matrix": list(zip(*pose))}]}
        for key, value in faults.items():
            self.save("cameras.json", good | {key: value})
            self.assertIn("cameras.json: " + key, self.render("m.gltf -o out --cameras cameras.json", status=1))
        self.save("cameras.json", good | {"camera_model": "EQUIRECTANGULAR"})
        self.assertIn("is EQUIRECTANGULAR", self.render("m.gltf -o out --cameras cameras.json", status=1))
        self.assertIn('no camera "0"', self.render("m.gltf -o out --camera 0", status=1))

    def test_some_blank_views_are_a_warning(self) -> None:
        self.save("m.gltf", square())
        self.render("m.gltf -o out --size 8 --turntable 2")
        self.assertEqual(self.manifest()["m.gltf"]["warnings"], ["these views are blank: 1"])

    def test_exr_holds_the_floats_that_npy_does(self) -> None:
        self.save("m.gltf", sphere(6))
        for name in "npy", "exr":
            self.render(f"m.gltf -o {name} --size 64x16 --passes depth --depth-format {name}")
        file = self.files("exr")["m.gltf.views/depth_0000.exr"]
        self.assertIn(b"chlist\0\x13\0\0\0Z\0\2\0\0\0", file)
        # The one block of 16 lines ends the file. Its bytes are split into even and odd ones, then differenced.
        start = next(i for i in range(8, len(file)) if file[i - 8:i] == struct.pack("<ii", 0, len(file) - i))
        sums = itertools.accumulate(step - 128 for step in zlib.decompress(file[start:]))
        data = bytes((total + 128) % 256 for total in sums)
        floats = bytes(itertools.chain(*zip(data[:len(data) // 2], data[len(data) // 2:])))
        self.assertEqual(float_rows(floats, 64), read_npy(self.folder / "npy/m.gltf.views/depth_0000.npy", 64, 16))

    def test_a_picture_has_the_format_of_its_name(self) -> None:
        self.save("m.gltf", square())
        for arguments in "-o a.JPG", "-o a.webp", "-o . --format webp --quality 100":
            self.render("m.gltf --size 8 " + arguments)
        files = self.files(".")
        self.assertEqual([files["a.JPG"][:3], files["a.webp"][8:16], files["m.gltf.webp"][8:16]],
                         [b"\xff\xd8\xff", b"WEBPVP8 ", b"WEBPVP8L"])


if __name__ == "__main__":
    unittest.main()
