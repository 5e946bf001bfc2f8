"""Time `rrbench frames` against other readers: exact frames of a ten-minute H.264 file, as JPEG files.

Usage: python compare.py RRBENCH VIDEO [--make-from FOOTAGE] [--counts 8 80 200] [--rounds 3]

Needs ffmpeg, and the packages in requirements.txt. Each peer is timed inside this process, after
its imports, from opening the file to its last JPEG. rrbench is timed as a whole command, with an
empty cache. Every reader's pictures are compared with those of ffmpeg's full decode.
"""

import argparse
import bisect
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Reader = Callable[[Path, list[int], Path], None]

FPS, FRAMES = 25, 15_000
CORES = os.cpu_count() or 1
FFMPEG = ["ffmpeg", "-v", "error", "-nostdin"]


def make_clip(footage: Path, video: Path) -> None:
    """Loop any footage into ten minutes of 640x480, with x264's defaults."""
    filters = f"scale=640:480,setpts=N/{FPS}/TB"
    options = ["-an", "-vf", filters, "-r", str(FPS), "-frames:v", str(FRAMES), "-pix_fmt", "yuv420p"]
    subprocess.run([*FFMPEG, "-stream_loop", "-1", "-i", footage, *options, "-c:v", "libx264", video], check=True)


def save(frames: list[int], pictures: Iterable[Any], out: Path) -> None:
    for frame, picture in zip(frames, pictures, strict=True):
        Image.fromarray(picture).save(out / f"{frame:06d}.jpg", quality=85)


def with_torchcodec(video: Path, frames: list[int], out: Path, threads: int) -> None:
    decoders = import_module("torchcodec.decoders")
    decoder = decoders.VideoDecoder(video, dimension_order="NHWC", num_ffmpeg_threads=threads)
    save(frames, decoder.get_frames_at(frames).data.numpy(), out)


def with_decord(video: Path, frames: list[int], out: Path, threads: int) -> None:
    reader = import_module("decord").VideoReader(str(video), num_threads=threads)
    save(frames, reader.get_batch(frames).asnumpy(), out)


def with_pyav(video: Path, frames: list[int], out: Path, threads: int) -> None:
    with import_module("av").open(str(video)) as container:
        stream = container.streams.video[0]
        stream.codec_context.thread_type, stream.codec_context.thread_count = "AUTO", threads
        packets = sorted((p.pts, p.is_keyframe) for p in container.demux(stream) if p.pts is not None)
        keyframes = [n for n, (_, key) in enumerate(packets) if key]

        def pictures() -> Iterator[Any]:
            reached, decoded = -1, container.decode(stream)
            for frame in frames:
                pts = packets[frame][0]
                if keyframes[bisect.bisect_right(keyframes, frame) - 1] > reached:
                    container.seek(pts, stream=stream)
                    decoded = container.decode(stream)
                reached = frame
                yield next(f for f in decoded if f.pts == pts).to_ndarray(format="rgb24")

        save(frames, pictures(), out)


def in_parallel(reader: Reader, video: Path, frames: list[int], out: Path) -> None:
    """Give each core a reader of its own, and a part of the frames."""
    parts = [part.tolist() for part in np.array_split(frames, min(CORES, len(frames)))]
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(lambda part: reader(video, part, out), parts))


def with_select(video: Path, frames: list[int], out: Path) -> None:
    def any_of(part: list[int]) -> str:
        half = len(part) // 2
        return f"({any_of(part[:half])}+{any_of(part[half:])})" if half else f"eq(n,{part[0]})"

    options = ["-vf", f"select='{any_of(frames)}'", "-fps_mode", "passthrough", "-frames:v", str(len(frames))]
    subprocess.run([*FFMPEG, "-i", video, *options, "-q:v", "3", out / "%06d.jpg"], check=True)


def with_rrbench(video: Path, frames: list[int], out: Path, program: str, cache: Path, cached: bool) -> None:
    env = {**os.environ, "RRBENCH_CACHE": str(cache)}
    if not cached:
        shutil.rmtree(cache, ignore_errors=True)
    command = [program, "frames", str(video), "--index", ",".join(map(str, frames)), "--out", str(out)]
    subprocess.run(command, check=True, env=env, stdout=subprocess.DEVNULL)


def peers() -> dict[str, Reader]:
    """List the peers that are installed, each in three ways. One thread is torchcodec's default."""
    found: dict[str, Reader] = {"ffmpeg select": with_select}
    for module, read in [("torchcodec.decoders", with_torchcodec), ("av", with_pyav), ("decord", with_decord)]:
        name = module.split(".")[0]
        try:
            import_module(module)
        except (ImportError, RuntimeError, OSError) as error:
            print(f"{name} is left out: {error}", file=sys.stderr)
            continue
        found[f"{name}, one thread"] = partial(read, threads=1)
        found[f"{name}, threaded"] = partial(read, threads=0)
        found[f"{name}, a reader a core"] = partial(in_parallel, partial(read, threads=1))
    return found


def measure(reader: Reader, video: Path, frames: list[int]) -> tuple[float, float, Any]:
    """Give the wall time, the CPU time, and the pictures in grey."""
    with tempfile.TemporaryDirectory() as out:
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        reader(video, frames, Path(out))
        wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
        files = sorted(Path(out).iterdir())
        return wall, cpu, np.array([Image.open(file).convert("L").reduce(4) for file in files], dtype=float)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rrbench")
    parser.add_argument("video", type=Path)
    parser.add_argument("--make-from", type=Path, help="first encode VIDEO from this footage")
    parser.add_argument("--counts", type=int, nargs="+", default=[8, 80, 200])
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if args.make_from:
        make_clip(args.make_from, args.video)

    with tempfile.TemporaryDirectory() as scratch:
        ours = partial(with_rrbench, program=args.rrbench, cache=Path(scratch, "cache"))
        readers = peers()
        readers["rrbench"] = partial(ours, cached=False)
        readers["rrbench, cached"] = partial(ours, cached=True)
        print(
            "| frames | reader | wall s | CPU s | wall / rrbench's | worst picture, shades off |\n" + "|---" * 6 + "|"
        )
        for count in args.counts:
            frames = [n * FRAMES // count for n in range(count)]
            best: dict[str, tuple[float, float, Any]] = {}
            for _ in range(args.rounds):
                for name, reader in readers.items():
                    result = measure(reader, args.video, frames)
                    best[name] = min(result, best.get(name, result), key=lambda r: r[0])
            for name, (wall, cpu, pictures) in best.items():
                off = np.abs(pictures - best["ffmpeg select"][2]).mean(axis=(1, 2)).max()
                ratio = wall / best["rrbench"][0]
                print(f"| {count} | {name} | {wall:.2f} | {cpu:.2f} | {ratio:.2f} | {off:.1f} |", flush=True)


if __name__ == "__main__":
    main()
