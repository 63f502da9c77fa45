#!/usr/bin/env python3
"""`lanegl info MODEL`, and what --help lists."""

import json
import subprocess
import unittest

from batch_support import COMMAND, CommandCase, Document, green_png, painted_square, sliding_square, square


class Info(CommandCase):
    def run_command(self, arguments: str, status: int = 0) -> str:
        result = subprocess.run([COMMAND, *arguments.split()], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout

    def info(self, document: Document) -> Document:
        self.save("a.gltf", document)
        report: Document = json.loads(self.run_command("info a.gltf --json"))
        return report

    def test_it_lists_what_a_model_holds(self) -> None:
        document = sliding_square(1.5)
        document["materials"] = [{"name": "felt"}]
        document["nodes"] += [{"mesh": 0, "translation": [0, 0, -3]}, {"camera": 0}]
        document["cameras"] = [{"name": "top", "type": "orthographic", "orthographic": {"ymag": 1, "znear": 0}}]
        document["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "red"}, {"name": "\x1b[2J"}]}}
        self.assertEqual(self.info(document), {
            "input": "a.gltf", "format": "glTF", "triangles": 4, "lines": 0, "points": 0, "splats": 0, "vertices": 12,
            "bounds": {"min": [-1, -1, -3], "max": [1, 1, 0]}, "up": "y", "materials": ["felt"], "textures": [],
            "animations": [{"name": "slide", "seconds": 1.5}], "cameras": [{"name": "top", "type": "orthographic"}],
            "variants": ["red", "\x1b[2J"], "warnings": [], "missing": []})
        text = " ".join(self.run_command("info a.gltf").split())
        for part in ("triangles 4 vertices 12", "-1, -1, -3 to 1, 1, 0", "felt", "0: slide, 1.5 s", r"1: \x1b[2J"):
            self.assertIn(part, text)

    def test_the_bounds_of_a_far_model_are_as_exact_as_a_near_ones(self) -> None:
        self.save("a.gltf", square(translation=[4000000.25, -123456.789, 1 / 3]))
        self.assertIn("3999999.25, -123457.789, 0.333333 to 4000001.25, -123455.789, 0.333333",
                      self.run_command("info a.gltf"))

    def test_each_mode_makes_its_own_number_of_elements(self) -> None:
        expected = ["points", 6], ["lines", 3], ["lines", 6], ["lines", 5], *(["triangles", n] for n in (2, 4, 4))
        for mode, (kind, count) in enumerate(expected):
            document = square()
            document["meshes"][0]["primitives"][0]["mode"] = mode
            report = self.info(document)
            self.assertEqual({key: report[key] for key in ("points", "lines", "triangles") if report[key]},
                             {kind: count})

    def test_a_length_that_is_not_stated_is_read_and_a_damaged_animation_fails_no_picture(self) -> None:
        document = sliding_square(0.25)
        del document["accessors"][2]["max"]
        self.assertEqual(self.info(document)["animations"], [{"name": "slide", "seconds": 0.25}])
        document["animations"][0]["samplers"][0]["input"] = 99
        self.save("a.gltf", document)
        self.render("a.gltf -o a.png --size 8")

    def test_a_model_that_fails_stops_no_other(self) -> None:
        self.save("in/a.gltf", '{\n"asset": {}\n"nodes": []}')
        self.save("in/b.obj", painted_square("b.mtl"))
        self.save("in/b.mtl", "newmtl paint\nmap_Kd green.png\n")
        self.save("in/green.png", green_png())
        broken, painted = map(json.loads, self.run_command("info in --json", status=1).splitlines())
        self.assertRegex(broken["error"], "^line 3: not valid JSON")
        self.assertEqual(painted["triangles"], 2)
        self.assertEqual([(texture["width"], texture["height"]) for texture in painted["textures"]], [(1, 1)])

    def test_with_no_model_it_describes_the_machine(self) -> None:
        self.assertIn("Threads:", self.run_command("info"))
        self.run_command("info --json", status=2)

    def test_help_has_the_formats_and_examples(self) -> None:
        for arguments in "--help", "render --help":
            self.assertRegex(self.run_command(arguments), r"(?s)\.glb.*\.stl.*Examples:\n  lanegl render")


if __name__ == "__main__":
    unittest.main()
