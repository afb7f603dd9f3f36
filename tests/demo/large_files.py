#!/usr/bin/env python3
"""Measures the programs on large files, and on files past each limit, for docs/limits.md.

    tests/demo/large_files.py BIN_FOLDER [sizes|refusals] [WORD]

WORD picks the rows that have it. It needs GNU time, and 1.5 GB in the temporary folder.
"""
import array
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import zlib

DEMO = "winnow-demo --headless --frames 1 --size 160x90 --json out.json --objects"
LEVEL = "winnow-demo --headless --frames 1 --size 1280x720 --json out.json --level"


def write(path, *parts):
    with open(path, "wb") as file:
        file.writelines(parts)
    return path


def sparse(path, start, size):
    os.truncate(write(path, start), size)
    return path


def hill(x, y):
    """From 0 to 1."""
    return 0.5 + 0.3 * math.sin(x / 23) * math.cos(y / 31) + 0.2 * math.sin((x + 2 * y) / 7)


def sheet(triangles):
    side = int(math.sqrt(triangles / 2))
    points = ((x, 20 * hill(x, z), z) for z in range(side + 1) for x in range(side + 1))
    corners = (z * (side + 1) + x for z in range(side) for x in range(side))
    faces = (face for i in corners
             for face in ((i, i + side + 1, i + 1), (i + 1, i + side + 1, i + side + 2)))
    return points, faces


def obj(triangles):
    points, faces = sheet(triangles)
    with open("model.obj", "w", encoding="ascii") as file:
        file.writelines("v %d %.4f %d\n" % point for point in points)
        file.writelines(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in faces)
    return file.name


def glb(triangles: int, nodes: list[dict] | None = None, places: int = 0) -> str:
    """`places` is the count of a third accessor, for instances on a grid."""
    points, faces = (array.array(kind, (n for three in items for n in three))
                     for kind, items in zip("fI", sheet(triangles)))
    grid = array.array("f", (n for i in range(places) for n in (i % 1000 * 30, 0, i // 1000 * 30)))
    sizes = [4 * len(points), 4 * len(faces), 4 * len(grid)]
    nodes = nodes or [{"mesh": 0}]
    text = json.dumps({
        "asset": {"version": "2.0"}, "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(points) // 3, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5125, "count": len(faces), "type": "SCALAR"},
            {"bufferView": 2, "componentType": 5126, "count": places, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": sizes[0]},
                        {"buffer": 0, "byteOffset": sizes[0], "byteLength": sizes[1]},
                        {"buffer": 0, "byteOffset": sum(sizes[:2]), "byteLength": sizes[2]}],
        "buffers": [{"byteLength": sum(sizes)}]}).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + sum(sizes), len(text), b"JSON")
    return write("model.glb", head, text, struct.pack("<I4s", sum(sizes), b"BIN"), points, faces,
                 grid)


def instances(count: int) -> str:
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}
    return glb(18, [{"mesh": 0, "extensions": instancing}], count)


def placed_nodes(count: int) -> str:
    return glb(18, [{"name": f"rock {i}", "mesh": 0, "translation": [i % 1000 * 30, 0, i // 1000 * 30]}
                    for i in range(count)])


def level(side, rows=None):
    lines = (bytes(b".@"[x % 8 == 0 and z % 8 > 1] for x in range(side)) + b"\n" for z in range(8))
    return write("level.map", b"type octile\nheight %d\nwidth %d\nmap\n" % (side, side),
                 *(list(lines) * side)[:rows or side])


def heightmap(side, rows=None):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    wave = b"".join(struct.pack(">H", int(65535 * hill(x / 8, x / 5))) for x in range(2 * side))
    lines = b"".join(b"\0" + wave[2 * y:2 * (y + side)] for y in range(rows or side))
    return write("land.png", b"\x89PNG\r\n\x1a\n",
                 chunk(b"IHDR", struct.pack(">2I5B", side, side, 16, 0, 0, 0, 0)),
                 chunk(b"IDAT", zlib.compress(lines, 1)), chunk(b"IEND", b""))


def vox_chunk(name, *numbers, more=b""):
    data = struct.pack(f"<{len(numbers)}i", *numbers) + more
    return name + struct.pack("<2I", len(data), 0) + data


def vox_file(chunks):
    body = b"".join(chunks)
    return write("scene.vox", b"VOX ", struct.pack("<I4s2I", 150, b"MAIN", 0, len(body)), body)


def vox(tiles):
    """Tiles of hills, of about a million voxels each."""
    chunks = [vox_chunk(b"nGRP", 0, 0, tiles, *range(1, 2 * tiles, 2))]
    for tile in range(tiles):
        cells = b"".join(bytes((x, y, z, 1 + (z + x * y % 3) // 4)) for y in range(250)
                         for x in range(250) for z in range(round(32 * hill(250 * tile + x, y))))
        shift = b"%d 0 0" % (250 * tile)
        chunks += [vox_chunk(b"SIZE", 250, 250, 32), vox_chunk(b"XYZI", len(cells) // 4, more=cells),
                   vox_chunk(b"nTRN", 2 * tile + 1, 0, 2 * tile + 2, -1, 0, 1, 1, 2,
                             more=b"_t" + struct.pack("<I", len(shift)) + shift),
                   vox_chunk(b"nSHP", 2 * tile + 2, 0, 1, tile, 0)]
    return vox_file(chunks)


def nested_vox(depth, copies, side=1):
    groups = [vox_chunk(b"nGRP", i, 0, copies, *[i + 1] * copies) for i in range(depth)]
    return vox_file([vox_chunk(b"SIZE", side, side, side), vox_chunk(b"XYZI", 1, 1 << 24), *groups,
                     vox_chunk(b"nSHP", depth, 0, 1, 0, 0)])


def world(tiles):
    subprocess.run(["winnow-voxels", "convert", vox(tiles), "world.wnw"], check=True)
    return "world.wnw"


# A row is its name, a command, and what makes the command's file.
SIZES = [
    *((f"{n:,} objects", f"{DEMO} {n}", None) for n in (1000, 500_000, 5_000_000)),
    *((f"GLB of {n:,} triangles", f"{DEMO} 1000 --model", lambda n=n: glb(n))
      for n in (50_000, 500_000, 5_000_000)),
    *((f"Level of {n:,} {kind}", LEVEL, lambda n=n, make=make: make(n))
      for kind, make in (("instances", instances), ("nodes", placed_nodes))
      for n in (100_000, 1_000_000)),
    *((f"OBJ of {n:,} triangles", f"{DEMO} 1000 --model", lambda n=n: obj(n))
      for n in (50_000, 500_000)),
    *((f"Heightmap of {n:,}²", f"{DEMO} 1000 --heightmap", lambda n=n: heightmap(n))
      for n in (2048, 6476)),
    *((f"Map of {n:,}²", f"{DEMO} 1000 --map", lambda n=n: level(n)) for n in (256, 810)),
    *((f"{kind} of {n} million voxels: {name}", command, lambda n=n, make=make: make(n))
      for kind, make in ((".vox", vox), ("World", world))
      for name, command in (("info", "winnow-voxels info"), ("demo", f"{DEMO} 1000 --voxels"))
      for n in (1, 10))]

REFUSALS = [
    ("Model file of 2 GiB", f"{DEMO} 1000 --model", lambda: sparse("huge.glb", b"glTF", 2 << 30)),
    ("GLB of 20,100,000 triangles", f"{DEMO} 1000 --model", lambda: glb(20_100_000)),
    ("OBJ of 20,100,000 triangles", f"{DEMO} 1000 --model", lambda: obj(20_100_000)),
    ("GLB nested 100,000 deep", f"{DEMO} 1000 --model",
     lambda: glb(2, [{"children": [i]} for i in range(1, 100_000)] + [{"mesh": 0}])),
    ("Heightmap of 50,000²", f"{DEMO} 1000 --heightmap", lambda: heightmap(50_000, 1)),
    ("Map file of 2 GiB", f"{DEMO} 1000 --map", lambda: sparse("huge.map", b"type", 2 << 30)),
    ("Map of 20,000²", f"{DEMO} 1000 --map", lambda: level(20_000, 1)),
    ("Map of 8,000², mostly open", f"{DEMO} 1000 --map", lambda: level(8000)),
    (".vox file of 2 GiB", "winnow-voxels info", lambda: sparse("huge.vox", b"VOX ", 2 << 30)),
    (".vox nested 100,000 deep", "winnow-voxels info", lambda: nested_vox(100_000, 1)),
    (".vox of 2^60 placements", "winnow-voxels info", lambda: nested_vox(60, 2)),
    (".vox of 2^34 cells", "winnow-voxels info", lambda: nested_vox(10, 2, 256)),
    ("Report of 2 GiB", "winnow-bench --from", lambda: sparse("huge.json", b"{", 2 << 30))]


def measure(name, command, make, capped):
    path = make() if make else ""
    cap = (2048 if command.startswith(DEMO) else 256) << 10 if capped else "unlimited"
    run = subprocess.run(f"ulimit -v {cap}; command time -qo time -f '%U %S %e %M' {command} {path}",
                         shell=True, capture_output=True, text=True, check=False)
    with open("time", encoding="ascii") as file:
        user, system, wall, kib = map(float, file.read().split())
    size = f"{os.path.getsize(path) / 1e6:.2g}" if path else "0"
    print(f"| {name} | {float(size):g} MB | {user + system:.2f} s | {kib * 1024 / 1e6:.0f} MB |",
          f"{wall:.2f} s by the clock.",
          run.stderr.strip(), flush=True)
    return run.returncode == (1 if capped else 0)


def main():
    if len(sys.argv) < 2 or sys.argv[2:3] not in ([], ["sizes"], ["refusals"]):
        sys.exit(__doc__)
    os.environ["PATH"] = os.path.abspath(sys.argv[1]) + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        outcomes = [measure(*row, capped=rows is REFUSALS)
                    for part, rows in (("sizes", SIZES), ("refusals", REFUSALS))
                    if sys.argv[2:3] in ([], [part])
                    for row in rows if "".join(sys.argv[3:]) in row[0]]
    sys.exit(0 if all(outcomes) else "A program did not exit as it should.")


main()
