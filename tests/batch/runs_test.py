#!/usr/bin/env python3
"""Inputs, names, the manifest, failures, resuming and shards."""

import base64
import os
import pty
import select
import signal
import struct
import subprocess
import time
import unittest
from pathlib import Path
from typing import Callable, Sequence
from urllib.parse import unquote_to_bytes

from batch_support import CommandCase, Document, green_png, painted_square, read_png, sphere, square, zeros

SLOW = zeros(vertices=1_000_000, copies=4000)
HUGE = zeros(vertices=80_000_000, copies=1)
SLOW_TO_DRAW = square() | {"nodes": [{"mesh": 0}] * 100_000, "materials": [{"alphaMode": "BLEND"}]}


def wait_for(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def workers_of(process: int) -> list[int]:
    wait_for(Path(f"/proc/{process}/task/{process}/children").read_text)
    return [int(child) for child in Path(f"/proc/{process}/task/{process}/children").read_text().split()]


class Inputs(CommandCase):
    def test_models_of_one_name_keep_their_own_pictures(self) -> None:
        for name in "in/a/x.gltf", "in/b/x.gltf", "in/b/x.GLTF", "in/b/._x.gltf", "in/b/x.bin", "in/notes.txt":
            self.save(name, square())
        (self.folder / "in/loop").symlink_to(".")
        self.render("in/a in/b/../a/x.gltf ./in/ -o out --size 8")
        self.assertEqual(set(self.files()), {"a/x.gltf.png", "b/x.gltf.png", "b/x.GLTF.png"})
        record = self.manifest()["b/x.gltf"]
        self.assertEqual([record[key] for key in ("version", "input", "status", "outputs", "bounds")],
                         [1, "./in/b/x.gltf", "ok", ["b/x.gltf.png"], {"min": [-1, -1, 0], "max": [1, 1, 0]}])

    def test_lists_as_people_write_them(self) -> None:
        self.save("in/a b.gltf", square())
        self.save("in/c\nd.gltf", square())
        self.save("list", "\ufeffin/a b.gltf \t\r\n \r\nin/a b.gltf\rin/a b.gltf")
        self.render("--list list --root . -o out --size 8")
        self.assertEqual(set(self.files()), {"in/a b.gltf.png"})
        self.render("--list - -o zero --size 8", stdin=b"in/a b.gltf\0in/c\nd.gltf\0")
        self.assertEqual(set(self.files("zero")), {"a b.gltf.png", "c\nd.gltf.png"})

    def test_quoted_and_indented_names_in_a_list(self) -> None:
        names = {"a b.gltf", "it's.gltf", 'say "a".gltf', " c.gltf", "d.gltf", "e f.gltf"}
        for name in names:
            self.save(name, square())
        lines = ['\ufeff"a b.gltf"', '"it\'s.gltf" ', '"say ""a"".gltf"', " c.gltf", "\td.gltf", "  'e f.gltf'", '""']
        self.save("list", "\r\n".join(lines))
        self.render("--list list -o out --size 8")
        self.assertEqual(set(self.manifest()), names)

    def test_models_that_cannot_be_read_are_named_and_other_files_are_not(self) -> None:
        self.save("in/a.gltf", square())
        unread = {"b.max": "3ds Max files", "deep/c.STP": "STEP files", "d.usdz": "USDZ files", "e.ply.gz": "archives",
                  "f.blend": "Blender files"}
        for name in [*unread, "a.bin", "a.mtl", "a.png", "a.json", "notes.txt", "logs.tar.gz", ".hidden.fbx"]:
            self.save("in/" + name, "text")
        messages = self.render("in -o out --size 8", status=1)
        self.assertEqual({name: record["status"] for name, record in self.manifest().items()},
                         {"a.gltf": "ok"} | dict.fromkeys(unread, "failed"))
        for name, kind in unread.items():
            self.assertIn(f"in/{name}: {kind} are not read", messages)

    def test_a_model_may_read_all_of_the_folder_that_it_was_found_in(self) -> None:
        self.save("in/models/a.obj", painted_square("a.mtl"))
        self.save("in/models/a.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd ../images/green.png\n")
        self.save("in/images/green.png", green_png())
        for inputs in "in", "in/models/a.obj in/models ./in":
            self.render(inputs + " -o out --size 8")
            red, green, blue, _ = read_png(self.folder / "out/models/a.obj.png")[4][4]
            self.assertGreater(green, 2 * max(red, blue))
        self.assertIn("green.png", self.render("in/models in/images -o out --size 8", status=3))

    def test_a_dash_is_standard_output(self) -> None:
        self.save("a.gltf", square())
        for name in "png", "webp":
            self.render(f"a.gltf -o a.{name} --size 8")
            run = self.start("a.gltf -o - --size 8 --format " + name, stdout=subprocess.PIPE)
            self.assertEqual((*run.communicate(), run.returncode), ((self.folder / f"a.{name}").read_bytes(), b"", 0))
        for arguments in ".", "a.gltf a.gltf", "a.gltf --views 2", "a.gltf --passes depth":
            self.assertIn("is one picture", self.render(arguments + " -o -", status=2))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.start("a.gltf -o - --size 8", stdout=terminal).wait(), 2)
        self.assertFalse((self.folder / "-").exists())

    def test_any_name_keeps_the_manifest_valid_and_resumes(self) -> None:
        plain, raw = 'qu"o\\te\n\t\x1b é%41.gltf', b"\xff\xc3%41.gltf"
        self.save("in/" + plain, square())
        self.save("in/" + os.fsdecode(raw), square())
        self.render("in -o out --size 8")
        records = self.manifest()
        self.assertEqual(records.pop(plain)["outputs"], [plain + ".png"])
        (record,) = records.values()
        self.assertEqual((record["encoding"], unquote_to_bytes(record["input"])), ("percent", b"in/" + raw))
        self.assertIn("2 already done", self.render("in -o out --size 8 --resume"))

    def test_mistakes_are_refused_before_anything_is_written(self) -> None:
        self.save("a.gltf", square())
        (self.folder / "empty").mkdir()
        for option in ("--shard 2/2", "--shard 1", "--shard -1/2", "--jobs 0", "--timeout nan", "--max-memory 4096",
                       "--views 0", "--views 2 --turntable 2", "--seed 1", "--passes colour", "--passes ,",
                       "--format gif", "--quality 101", "--background transparent --format jpg", "--camera 0 --ortho"):
            self.assertIn(option.split()[0], self.render("a.gltf -o out " + option, status=2))
        for arguments in "-o out", "a.gltf -o a.tiff", ". -o a.png", "a.gltf -o a.png --turntable 2":
            self.render(arguments, status=2)
        self.assertIn("found no models", self.render("empty -o out", status=1))
        self.assertIn("absent: cannot read", self.render("--list absent -o out", status=1))
        self.assertIn("not below --root", self.render("a.gltf --root empty -o out", status=1))
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.gltf", "empty"])


class Failures(CommandCase):
    def setUp(self) -> None:
        super().setUp()
        self.save("in/z.gltf", square())

    def check_only_a_failed(self, reason: str) -> None:
        records = self.manifest()
        self.assertEqual({name: record["status"] for name, record in records.items()},
                         {"a.gltf": "failed", "z.gltf": "ok"})
        self.assertIn(reason, records["a.gltf"]["reason"])
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["manifest.jsonl", "z.gltf.png"])

    def test_damaged_blank_huge_and_slow_models(self) -> None:
        cases: list[tuple[Document | str, str, str]] = [
            ("{", "", "not valid JSON"), (square(rotation=[0, 1, 0, 0]), "", "blank"),
            (HUGE, "--max-memory 256M", "--max-memory is 256M"), (SLOW, "--timeout 2", "timed out")]
        for model, option, reason in cases:
            self.save("in/a.gltf", model)
            self.assertIn("in/a.gltf: ", self.render("in -o out --size 8 --jobs 1 " + option, status=1))
            self.check_only_a_failed(reason)

    def test_a_slow_draw_times_out_and_a_suspended_one_does_not(self) -> None:
        self.save("in/a.gltf", SLOW_TO_DRAW)
        self.render("in -o out --size 2048 --jobs 1 --timeout 2", status=1)
        self.check_only_a_failed("timed out")

        self.save("in/a.gltf", sphere(8))
        run = self.start("in/a.gltf -o again --size 8 --turntable 20 --timeout 2")
        job = workers_of(run.pid)[0], run.pid
        for action, seconds in (signal.SIGSTOP, 2.2), (signal.SIGCONT, 0):
            for process in job:
                os.kill(process, action)
            time.sleep(seconds)
        self.assertEqual(run.wait(), 0)

    def test_threads_do_not_use_up_the_memory_limit(self) -> None:
        self.environment["LANEGL_THREADS"] = "32"
        self.render("in -o out --size 8 --max-memory 256M")
        self.assertEqual(set(self.files()), {"z.gltf.png"})

    def test_a_crash(self) -> None:
        self.save("in/a.gltf", SLOW)
        run = self.start("in -o out --size 8 --jobs 1")
        os.kill(workers_of(run.pid)[0], signal.SIGILL)
        self.assertEqual(run.wait(), 1)
        self.check_only_a_failed("crashed: Illegal instruction")

    def test_the_memory_limit_holds_for_the_importer(self) -> None:
        array = '<source><float_array count="100000000">0</float_array></source>'
        self.save("in/a.dae", f"<COLLADA><library_geometries><geometry><mesh>{array}</mesh></geometry>"
                              "</library_geometries></COLLADA>")
        self.save("in/b.off", "OFF 3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n")
        messages = self.render("in -o out --size 8 --jobs 1 --max-memory 256M", status=1)
        self.assertIn("a.dae: the file is damaged or too large: importing it needs more than 256 MiB", messages)
        self.assertEqual(set(self.files()), {"b.off.png", "z.gltf.png"})

    def test_an_output_that_cannot_be_written(self) -> None:
        (self.folder / "out/z.gltf.png").mkdir(parents=True)
        self.assertIn("out/z.gltf.png: cannot write", self.render("in -o out --size 8", status=1))
        self.assertEqual(self.files(), {})

    def test_a_manifest_of_another_version_is_left_alone(self) -> None:
        path = self.save("out/manifest.jsonl", '{"version": 2}\n')
        self.assertIn("version 1", self.render("in -o out", status=1))
        self.assertEqual(path.read_text(), '{"version": 2}\n')


class Resuming(CommandCase):
    def test_only_what_changed_is_drawn_again(self) -> None:
        model = square()
        buffer = self.save("in/b.bin", "")
        buffer.write_bytes(base64.b64decode(model["buffers"][0]["uri"].split(",")[1]))
        model["buffers"][0]["uri"] = "b.bin"
        inputs = [self.save("in/a.gltf", square()), self.save("in/b.gltf", model)]

        def drawn(options: str = "") -> str:
            messages = self.render("in -o out --size 8 --resume " + options)
            self.assertEqual(set(self.manifest()), {"a.gltf", "b.gltf"})
            return messages.split()[1]

        self.assertEqual([drawn(), drawn("--jobs 1 --timeout 99 --fov 30")], ["2", "0"])
        for changed in *inputs, buffer, self.folder / "out/a.gltf.png":
            os.utime(changed, (1, 1))
            self.assertEqual([drawn(), drawn()], ["1", "0"])
        self.assertEqual([drawn("--ortho"), drawn("--ortho"), drawn()], ["2", "0", "2"])
        self.assertIn("1 rendered", self.render("in/a.gltf -o out --size 8"))
        self.assertEqual(drawn(), "0")

    def test_after_kill_9(self) -> None:
        self.save("in/a.gltf", square())
        self.save("in/b.gltf", SLOW)
        manifest = self.folder / "out/manifest.jsonl"
        run = self.start("in -o out --size 8 --jobs 1")
        wait_for(lambda: manifest.exists() and manifest.read_bytes())
        self.assertIn("another run", self.render("in -o out --size 8", status=1))
        worker = os.pidfd_open(workers_of(run.pid)[0])
        self.addCleanup(os.close, worker)
        run.kill()
        run.wait()
        self.assertEqual(select.select([worker], [], [], 5)[0], [worker])

        manifest.write_bytes(manifest.read_bytes() + b'{"version": 1, "input": "in/b.gl')
        self.save("in/b.gltf", square())
        self.assertIn("1 rendered, 1 already done", self.render("in -o out --size 8 --resume"))
        self.assertEqual(set(self.manifest()), {"a.gltf", "b.gltf"})
        self.assertEqual(set(self.files()), {"a.gltf.png", "b.gltf.png"})


class Shards(CommandCase):
    def setUp(self) -> None:
        super().setUp()
        glass = sphere(8)
        glass["materials"] = [{"alphaMode": "BLEND", "doubleSided": True,
                               "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5]}}]
        for index, model in enumerate((glass, square(), sphere(6, scale=[-1, 2, 1]), zeros(1, 1), sphere(5))):
            self.save(f"in/{index}.gltf", model)

    def test_the_same_bytes_alone_in_a_batch_and_in_a_shard(self) -> None:
        options = " --size 48x32 --turntable 2 --passes color,depth,normal,mask"
        self.render("in -o out --jobs 1" + options)
        for index in range(5):
            self.render(f"in/{index}.gltf -o alone" + options)
        for index in range(2):
            self.render(f"in -o shards --shard {index}/2" + options)
        self.assertEqual(len(self.files()), 5 * (2 * 4 + 4))
        self.assertTrue(self.files() == self.files("alone") == self.files("shards"))
        self.assertEqual(set(self.manifest("shards/manifest.1-of-2.jsonl")), {"1.gltf", "3.gltf"})

        self.render("in -o pictures --size 48x32")
        self.render("in/4.gltf -o 4.png --size 48x32")
        self.assertEqual(self.files("pictures")["4.gltf.png"], (self.folder / "4.png").read_bytes())

    def enter_task(self, task: int, tasks: Sequence[int]) -> None:
        """Slurm gives a list of tasks the step 1."""
        step = tasks.step if isinstance(tasks, range) else 1
        array = {"ID": task, "MIN": tasks[0], "MAX": tasks[-1], "STEP": step, "COUNT": len(tasks)}
        self.environment |= {"SLURM_ARRAY_TASK_" + name: str(value) for name, value in array.items()}

    def drawn_by(self, task: int, tasks: Sequence[int]) -> set[str]:
        self.enter_task(task, tasks)
        self.render("in -o out --size 8")
        pictures = list(self.folder.glob("out/*.png"))
        for picture in pictures:
            picture.unlink()
        return {picture.name[0] for picture in pictures}

    def test_a_slurm_job_array_chooses_the_shard(self) -> None:
        self.assertEqual(self.drawn_by(0, [0]), set("01234"))
        self.assertEqual(self.drawn_by(14, range(10, 15, 2)), {"2"})
        self.assertEqual(set(self.manifest("out/manifest.2-of-3.jsonl")), {"2.gltf"})
        self.assertEqual(self.drawn_by(1, range(1, 3)), set("024"))

    def test_tasks_that_are_submitted_again_keep_their_shares(self) -> None:
        self.assertEqual(self.drawn_by(1, range(1, 5)), set("04"))
        for task, tasks, share in (3, [3], "2"), (1, [1], "04"), (4, [1, 2, 4], "3"), (3, [3, 4], "2"):
            self.assertEqual(self.drawn_by(task, tasks), set(share))
        self.assertEqual(self.drawn_by(2, range(1, 3)), set("13"))

    def test_a_share_that_cannot_be_known_is_refused(self) -> None:
        for tasks in [3], [1, 3, 8]:
            self.enter_task(3, tasks)
            self.assertIn("give --shard", self.render("in -o out --size 8", status=1))
        self.drawn_by(0, range(4))
        self.save("in/5.gltf", square())
        self.enter_task(3, [3])
        self.assertIn("give --shard", self.render("in -o out --size 8", status=1))
        self.assertIn("6 rendered", self.render("in -o out --size 8 --shard 0/1"))

    def test_tasks_with_a_model_each_draw_them_into_one_folder(self) -> None:
        runs = []
        for task, tasks in (1, range(100)), (2, range(100)), (4, [4]):
            self.enter_task(task, tasks)
            runs.append(self.start(f"in/{task}.gltf -o out --size 8"))
        self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        self.assertEqual(set(self.files()), {"1.gltf.png", "2.gltf.png", "4.gltf.png"})
        self.assertEqual(set(self.manifest("out/manifest.task-2.jsonl")), {"2.gltf"})

    def test_a_terminal_gets_a_progress_bar(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.start("in -o out --size 8", stderr=terminal).wait(), 0)
        self.assertRegex(os.read(screen, 65536), rb"\r\[[# ]+\] \d/5")
        self.assertNotIn("\r", self.render("in -o out --size 8"))


class ContactSheet(CommandCase):
    def test_it_shows_earlier_pictures_and_failures(self) -> None:
        self.save("in/a.gltf", square())
        self.render("in -o out --size 16 --background 00ff00")
        self.save("in/b.gltf", "")
        self.render("in -o out --size 16 --background 00ff00 --resume --contact-sheet", status=1)
        row = read_png(self.folder / "out/contact-sheet.png")[8]
        self.assertEqual(row[8], b"\0\xff\0\xff")
        self.assertGreater(row[-8][0], 4 * row[-8][1])


class Warnings(CommandCase):
    def test_the_options_that_splats_ignore_get_one_warning(self) -> None:
        self.save("a.splat", struct.pack("<6f8B", 0, 0, 0, 1, 1, 1, 255, 0, 0, 255, 255, 128, 128, 128))
        self.save("a.gltf", square())
        self.save("red.frag", "#version 300 es\nout lowp vec4 pixel;\nvoid main() { pixel = vec4(1, 0, 0, 1); }")
        self.assertEqual(self.render("a.splat -o a.png --size 8"), "")
        for options in "--edges", "--wireframe", "--color tan", "--fragment-shader red.frag", "--edges --color tan":
            with self.subTest(options):
                messages = self.render(f"a.splat a.gltf -o out --size 8 --turntable 2 {options}")
                self.assertEqual(messages.count("splats ignore"), 1, messages)
                self.assertIn("a.splat: warning: Gaussian splats ignore", messages)


if __name__ == "__main__":
    unittest.main()
