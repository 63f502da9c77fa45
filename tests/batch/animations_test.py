#!/usr/bin/env python3
"""Turntables and played animations: as WebP, as raw frames and as numbered pictures."""

import base64
import json
import struct
import subprocess
import unittest
from typing import Iterator

from batch_support import CommandCase, Document, read_png, sliding_square, sphere, square

FACING = "--size 64x32 --azimuth 0 --elevation 0 --ortho --background transparent"


def chunks_of(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    while data:
        name, length = struct.unpack_from("<4sI", data)
        yield name, data[8:8 + length]
        data = data[8 + length + length % 2:]


def covered_columns(rows: list[list[bytes]]) -> list[int]:
    return [x for x, pixel in enumerate(rows[len(rows) // 2]) if pixel[3] > 127]


class Animations(CommandCase):
    def setUp(self) -> None:
        super().setUp()
        self.save("slide.gltf", sliding_square())

    def durations(self, name: str) -> list[int]:
        """Of the frames of a WebP file that loops for ever, in milliseconds, as its container's specification says."""
        file = (self.folder / name).read_bytes()
        self.assertEqual(struct.unpack_from("<4sI4s", file), (b"RIFF", len(file) - 8, b"WEBP"))
        chunks = list(chunks_of(file[12:]))
        self.assertEqual(dict(chunks)[b"ANIM"][4:], b"\0\0")
        return [int.from_bytes(data[12:15], "little") for kind, data in chunks if kind == b"ANMF"]

    def frames(self, arguments: str) -> list[Document]:
        self.render(f"slide.gltf -o out {FACING} {arguments}")
        frames: list[Document] = json.loads(self.files()["slide.gltf.views/transforms.json"])["frames"]
        return frames

    def output(self, arguments: str) -> bytes:
        process = self.start(arguments, stdout=subprocess.PIPE)
        contents, messages = process.communicate(timeout=60)
        self.assertEqual((process.returncode, messages), (0, b""))
        return contents

    def test_the_camera_holds_still_while_the_model_crosses_the_picture(self) -> None:
        frames = self.frames("--frames 4")
        self.assertEqual([frame["seconds"] for frame in frames], [0, 0.5, 1, 1.5])
        self.assertTrue(all(frame["transform_matrix"] == frames[0]["transform_matrix"] for frame in frames))
        # From -1 to 4 is nine tenths of the width.
        unit = 64 * 0.9 / 5
        for step, frame in enumerate(frames):
            columns = covered_columns(read_png(self.folder / "out/slide.gltf.views" / frame["file_path"]))
            self.assertAlmostEqual(columns[0], 3.2 + step * unit, delta=1)
            self.assertAlmostEqual(len(columns), 2 * unit, delta=1)
        self.assertEqual(self.manifest()["slide.gltf"]["bounds"], {"min": [-1, -1, 0], "max": [4, 1, 0]})
        self.assertEqual(len(self.files()), 5)

    def test_the_options_choose_the_moments(self) -> None:
        for arguments, seconds in {
            "--play": [i / 30 for i in range(60)],
            "--fps 2": [0, 0.5, 1, 1.5],
            "--fps 4 --time 1": [1, 1.25, 1.5, 1.75],
            "--fps 1 --duration 4 --time 0.5": [0.5, 1.5, 0.5, 1.5],
            "--play --turntable 5": [0, 0.4, 0.8, 1.2, 1.6],
            "--play --turntable 5 --fps 1.2": [0, 0.8, 1.6, 0.4, 1.2],  # two whole loops are nearest to 4.17 seconds
        }.items():
            with self.subTest(arguments):
                self.assertEqual([round(frame["seconds"], 9) for frame in self.frames(arguments)],
                                 [round(time, 9) for time in seconds])

    def test_a_model_may_grow_from_nothing(self) -> None:
        document = sliding_square()
        document["animations"][0]["channels"][0]["target"]["path"] = "scale"
        growth = base64.b64encode(struct.pack("<8f", 0, 2, 0, 0, 0, 4, 4, 4)).decode()
        document["buffers"][1]["uri"] = "data:;base64," + growth
        for scale_at_rest, arguments in (1, "--animation slide"), (0, ""):
            with self.subTest(arguments):
                document["nodes"][0]["scale"] = [scale_at_rest] * 3
                self.save("slide.gltf", document)
                pictures = [read_png(self.folder / "out/slide.gltf.views" / frame["file_path"])
                            for frame in self.frames(f"--frames 2 {arguments}")]
                self.assertEqual([bool(covered_columns(rows)) for rows in pictures], [False, True])
                for views in "", "--turntable 2", "--views 2":
                    self.assertIn("nothing to draw in this pose",
                                  self.render(f"slide.gltf -o still {arguments} {views}", 1))

    def test_a_webp_file_lasts_as_long_as_it_should(self) -> None:
        self.save("ball.gltf", sphere(4))
        for arguments, durations in {
            "ball.gltf --turntable 6": [33, 34, 33] * 2,
            "ball.gltf --turntable 3 --fps 10": [100] * 3,
            "slide.gltf --fps 2.5": [400] * 5,
            "slide.gltf --frames 4": [500] * 4,
            "slide.gltf --frames 9 --duration 0.1": [11] * 4 + [12] + [11] * 4,
            "slide.gltf --frames 4 --fps 50": [20] * 4,
        }.items():
            with self.subTest(arguments):
                self.render(f"{arguments} -o a.webp --size 16")
                self.assertEqual(self.durations("a.webp"), durations)

    def test_raw_frames_are_the_numbered_pictures(self) -> None:
        pictures = [read_png(self.folder / "out/slide.gltf.views" / frame["file_path"])
                    for frame in self.frames("--frames 3")]
        self.assertEqual(self.output(f"slide.gltf -o - --format rgba {FACING} --frames 3"),
                         b"".join(pixel for rows in pictures for row in rows for pixel in row))

    def test_a_pipe_that_closes_ends_the_run_with_one_message(self) -> None:
        process = self.start("slide.gltf -o - --format rgba --frames 10000", stdout=subprocess.PIPE)
        assert process.stdout and process.stderr
        process.stdout.read(1)
        process.stdout.close()
        self.assertEqual(process.stderr.read(), b"lanegl: slide.gltf: cannot write to standard output: Broken pipe\n")
        self.assertEqual(process.wait(), 1)

    def test_a_batch_has_one_file_for_each_model_whatever_the_threads(self) -> None:
        self.save("in/slide.gltf", sliding_square())
        self.save("in/still.gltf", square())
        self.render("in -o out --size 32 --frames 12")
        messages = self.render("in -o out --size 32 --frames 12 --format animated-webp --jobs 2")
        self.assertIn("still.gltf: warning: the model has no animation to play", messages)
        self.assertEqual(sorted(self.files()), ["slide.gltf.webp", "still.gltf.webp"])
        self.assertEqual(len(self.durations("out/slide.gltf.webp")), 12)
        self.assertEqual(self.output("slide.gltf -o - --format webp --size 32 --frames 12"),
                         self.files()["slide.gltf.webp"])

    def test_what_cannot_be_played_or_held_is_refused(self) -> None:
        self.save("long.gltf", sliding_square(1000))
        for arguments, status, message in [
            ("slide.gltf -o a.png --play", 2, "several frames need a folder, WebP"),
            ("slide.gltf -o a.webp --play --passes color,depth", 2, "other passes need a folder"),
            ("slide.gltf -o out --format animated-webp --passes depth", 2, "only the colour"),
            ("slide.gltf -o out --format rgba", 2, "only to standard output"),
            ("slide.gltf -o a.png --format rgba", 2, "only to standard output"),
            ("slide.gltf -o a.webp --fps 120", 2, "90 frames a second"),
            ("slide.gltf -o a.webp --frames 1000", 1, "1000 frames are 500 a second, but WebP plays from 0.01 to 90"),
            ("long.gltf -o a.webp --frames 2", 1, "2 frames are 0.002 a second"),
            ("slide.gltf -o a.webp --play --time 2", 1, "over after 2"),
            ("long.gltf -o a.webp --play", 1, "30000 frames"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.render(arguments, status))
        self.assertEqual(sorted(self.files(".")), ["long.gltf", "slide.gltf"])

    def test_only_a_picture_or_a_plain_turntable_has_shadow_and_occlusion_by_default(self) -> None:
        def colors(arguments: str) -> bytes:
            self.render(f"ball.gltf -o out --size 48 {arguments}")
            return self.files()[self.manifest()["ball.gltf"]["outputs"][0]]

        self.save("ball.gltf", sphere(4))
        self.save("red.frag", "#version 300 es\nout lowp vec4 pixel;\nvoid main() { pixel = vec4(1, 0, 0, 1); }")
        for arguments, is_picture in {
            "": True, "--turntable 1": True, "--views 1": False, "--turntable 1 --passes color,mask": False,
            "--turntable 1 --background transparent": False, "--turntable 1 --fragment-shader red.frag": False,
        }.items():
            with self.subTest(arguments):
                on, off = (colors(f"{arguments} {flags}") for flags in
                           ("--no-shadow --shadow --occlusion", "--shadow --no-shadow --no-occlusion"))
                self.assertNotEqual(on, off)
                self.assertEqual(colors(arguments), on if is_picture else off)

    def test_a_target_is_in_the_middle_in_the_models_own_coordinates(self) -> None:
        def camera_of(arguments: str) -> list[list[float]]:
            matrix: list[list[float]] = self.frames(f"--turntable 1 {arguments}")[0]["transform_matrix"]
            return matrix

        self.assertEqual([row[3] for row in camera_of("--target -1,0.5,0")[:2]], [-1, 0.5])
        self.assertAlmostEqual(camera_of("--target -1,0.5,0 --normalize")[0][3], -0.5 ** 0.5)
        self.render(f"slide.gltf -o a.png {FACING} --target -1,0,0 --zoom 2")
        self.assertEqual(covered_columns(read_png(self.folder / "a.png")), list(range(32, 64)))


if __name__ == "__main__":
    unittest.main()
