#!/usr/bin/env python3
"""Models to draw, readers for the command's files, and a test case that runs it in a folder of its own."""

import base64
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path
from typing import Any, Sequence

COMMAND = os.path.abspath(os.environ["LANEGL_COMMAND"])

Vector = Sequence[float]
Document = dict[str, Any]


def mesh(positions: Sequence[Vector], normals: Sequence[Vector], **node: Any) -> Document:
    """A glTF document of loose, one-sided triangles."""
    data = b"".join(struct.pack("<3f", *vector) for vector in [*positions, *normals])
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3",
                       "count": len(positions)} for offset in (0, len(data) // 2)],
        "materials": [{}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "material": 0}]}],
        "nodes": [{"mesh": 0, **node}],
    }


def square(**node: Any) -> Document:
    """From -1 to 1 in x and y, facing +z."""
    corners = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, -1, 0), (1, 1, 0), (-1, 1, 0)]
    return mesh(corners, [(0, 0, 1)] * 6, **node)


def sliding_square(seconds: float = 2) -> Document:
    """Its animation "slide" moves it 4 along x."""
    data = struct.pack("<8f", 0, seconds, 0, 0, 0, 4, 0, 0)
    document = square()
    document["buffers"].append({"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()})
    document["bufferViews"].append({"buffer": 1, "byteLength": len(data)})
    document["accessors"] += [
        {"bufferView": 1, "componentType": 5126, "type": "SCALAR", "count": 2, "min": [0], "max": [seconds]},
        {"bufferView": 1, "byteOffset": 8, "componentType": 5126, "type": "VEC3", "count": 2}]
    document["animations"] = [{"name": "slide", "samplers": [{"input": 2, "output": 3}],
                               "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]
    return document


def sphere(rings: int, **node: Any) -> Document:
    """Of radius 1."""
    def point(ring: int, spoke: int) -> Vector:
        latitude, longitude = math.pi * (ring / rings - 0.5), math.pi * spoke / rings
        return math.cos(latitude) * math.sin(longitude), math.sin(latitude), math.cos(latitude) * math.cos(longitude)

    points = [point(ring + up, spoke + right) for ring in range(rings) for spoke in range(2 * rings)
              for up, right in ((0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0))]
    return mesh(points, points, **node)


def zeros(vertices: int, copies: int) -> Document:
    """A small file that takes as much time and memory as one likes."""
    return {
        "asset": {"version": "2.0"},
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": vertices}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}]}],
        "nodes": [{"mesh": 0}] * copies,
    }


def painted_square(library: str) -> str:
    """An OBJ file whose material is called paint."""
    return (f"mtllib {library}\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
            "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")


def green_png() -> bytes:
    def chunk(contents: bytes) -> bytes:
        return struct.pack(">I", len(contents) - 4) + contents + struct.pack(">I", zlib.crc32(contents))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)) +
            chunk(b"IDAT" + zlib.compress(b"\0\0\xff\0")) + chunk(b"IEND"))


def read_png(path: Path) -> list[list[bytes]]:
    """Rows of pixels, for 8-bit grey, RGB or RGBA in one chunk with the Paeth filter. RGB is given as RGBA."""
    file = path.read_bytes()
    width, height, bits, kind = struct.unpack_from(">IIBB", file, 16)
    assert bits == 8
    step = {0: 1, 2: 3, 6: 4}[kind]
    alpha = b"\xff" if step == 3 else b""
    data = zlib.decompressobj().decompress(file[file.index(b"IDAT") + 4:])
    length = 1 + width * step
    rows, above = [], bytearray(step + width * step)
    for y in range(height):
        assert data[y * length] == 4
        row = bytearray(step) + data[y * length + 1:(y + 1) * length]
        for i in range(step, len(row)):
            guess = row[i - step] + above[i] - above[i - step]
            row[i] = (row[i] + min(row[i - step], above[i], above[i - step], key=lambda near: abs(guess - near))) % 256
        rows.append([bytes(row[i:i + step]) + alpha for i in range(step, len(row), step)])
        above = row
    return rows


def float_rows(data: bytes, width: int) -> list[Vector]:
    return list(struct.iter_unpack(f"<{width}f", data))


def read_npy(path: Path, width: int, height: int) -> list[Vector]:
    file = path.read_bytes()
    start = 10 + int.from_bytes(file[8:10], "little")
    assert file.startswith(b"\x93NUMPY\1\0") and start % 64 == 0
    assert file[10:start].decode().strip() == f"{{'descr': '<f4', 'fortran_order': False, 'shape': {height, width}, }}"
    return float_rows(file[start:], width)


class CommandCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="lanegl-batch-")))
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("SLURM_")}

    def save(self, name: str, contents: Document | str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        contents = json.dumps(contents) if isinstance(contents, dict) else contents
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def start(self, arguments: str, stderr: int = subprocess.PIPE,
              stdout: int | None = None) -> "subprocess.Popen[bytes]":
        process = self.enterContext(subprocess.Popen([COMMAND, "render", *arguments.split()], cwd=self.folder,
                                                     env=self.environment, stdin=subprocess.PIPE, stdout=stdout,
                                                     stderr=stderr))
        self.addCleanup(process.kill)
        return process

    def render(self, arguments: str, status: int = 0, stdin: bytes = b"") -> str:
        """Returns the messages."""
        process = self.start(arguments)
        messages = process.communicate(stdin, timeout=120)[1].decode(errors="replace")
        self.assertEqual(process.returncode, status, messages)
        return messages

    def manifest(self, name: str = "out/manifest.jsonl") -> dict[str, Document]:
        lines = [json.loads(line.decode()) for line in (self.folder / name).read_bytes().splitlines()]
        records = {line["name"]: line for line in lines}
        self.assertEqual(len(records), len(lines))
        return records

    def files(self, folder: str = "out") -> dict[str, bytes]:
        """All but the manifests."""
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*")
                if path.is_file() and path.suffix != ".jsonl"}
