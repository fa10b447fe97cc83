"""Times each job in Ottava and in its peers, checks the results, and prints a table."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import skimage.data

import exchange
import floors
import loops
import peers
import programs
from tables import cell, markdown
from trial import Job


def time_ottava(pattern: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        output, photograph = Path(folder, "jobs.json"), Path(folder, "camera.raw")
        photograph.write_bytes(skimage.data.camera().T.tobytes())
        script = Path(__file__).with_name("time_jobs.m")
        subprocess.run(
            ["octave-cli", "--norc", "--no-history", "--quiet", str(script), pattern, str(output)],
            env={**os.environ, "OTTAVA_BENCH_PHOTOGRAPH": str(photograph)},
            check=True,
        )
        report: dict[str, Any] = json.loads(output.read_text())
    return report


def verdict(job: Job) -> str:
    if not job["correct"]:
        return "WRONG RESULT"
    parts = []
    if target := job["target_ms"]:
        parts.append(f"{target:g} ms {'met' if job['ms'] <= target else 'MISSED'}")
    for peer, target in job["target_speedups"].items():
        theirs = job["peers"].get(peer)
        if isinstance(theirs, int | float):
            ratio = theirs / job["ms"]
            parts.append(
                f"{target:g}x {peer} {'met' if ratio >= target else 'MISSED'} ({ratio:.1f}x)"
            )
        else:
            parts.append(f"{target:g}x {peer} not measured")
    return "; ".join(parts)


def table(jobs: list[Job]) -> str:
    names = list(dict.fromkeys(name for job in jobs for name in job["peers"]))
    rows = [["Job", "Floor", "Ottava", *names, "Target"]]
    for job in jobs:
        times = [job["floor_ms"], job["ms"], *map(job["peers"].get, names)]
        rows.append([job["name"], *map(cell, times), verdict(job)])
    return markdown(rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument(
        "pattern", nargs="?", default="^(?!shapes).", help="run the jobs whose names match"
    )
    parser.add_argument("--json", type=Path, default=Path("benchmark.json"), help="where to write")
    parser.add_argument("--no-peers", action="store_true", help="time only Ottava and Octave")
    parser.add_argument(
        "--accuracy", action="store_true", help="instead, compare registration's accuracy"
    )
    parser.add_argument("--programs", action="store_true", help="instead, time whole programs")
    parser.add_argument(
        "--overheads", action="store_true", help="instead, find break-even sizes and the load time"
    )
    parser.add_argument(
        "--loops",
        action="store_true",
        help="instead, time loops; the pattern matches NAME/SIDE, 'replay' and 'kwave'",
    )
    parser.add_argument("--exchange", action="store_true", help="instead, time two MPI ranks")
    parser.add_argument("--no-cold", action="store_true", help="with --loops, skip empty caches")
    parser.add_argument(
        "--kwave",
        metavar="CHECKOUT",
        default=os.environ.get("OTTAVA_KWAVE"),
        help="with --loops, time the k-Wave in this folder too (or set OTTAVA_KWAVE)",
    )
    options = parser.parse_args()
    if options.loops:
        return 0 if loops.report_loops(options) else 1
    if options.programs:
        return 0 if programs.report_programs(options.pattern) else 1
    if options.overheads:
        programs.report_overheads()
        return 0
    if options.exchange:
        exchange.report()
        return 0
    if options.accuracy:
        import accuracy  # It needs OpenCV, which a GPU machine may lack

        accuracy.main()
        return 0

    report = time_ottava(options.pattern)
    ceilings = floors.measure(report["backend"])
    for job in report["jobs"]:
        job["floor_ms"] = floors.floor_ms(job, ceilings)
        if not options.no_peers:
            job["peers"].update(peers.measure(job, report["backend"]))
    report["ceilings"] = ceilings
    options.json.write_text(json.dumps(report, indent=1))
    print(f"{report['device']}, Octave {report['octave']}: median milliseconds\n")
    print(table(report["jobs"]))
    return 0 if all(job["correct"] for job in report["jobs"]) else 1


if __name__ == "__main__":
    raise SystemExit(main())
