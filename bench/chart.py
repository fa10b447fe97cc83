"""Prints the README's chart, from the H100's tables: python3 bench/chart.py > docs/speed.svg"""

import math
import re
import statistics
from collections.abc import Iterator
from html import escape
from pathlib import Path

WIDTH, PARITY, OCTAVE, TOP, ROW = 860, 250, 72, 64, 64
# Dots further to the right than this many doublings are drawn at the edge.
MOST_DOUBLINGS = 8
WIN, LOSS = "#2a78b5", "#d1495b"


def speedups(section: str) -> Iterator[tuple[float, str]]:
    """A table has groups of columns, each with a job, Ottava's time, and then the peers' times."""
    header: list[str] = []
    for line in section.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if cells[:1] in ([], ["Job"]):
            header = cells
            continue
        starts = [place for place, name in enumerate(header) if name == "Job"]
        for start, end in zip(starts, [*starts[1:], len(header)], strict=False):
            ours = header.index("Ottava", start)
            times = [
                float(time) for cell in cells[ours:end] for time in re.findall(r"^[\d.]+", cell)
            ]
            if len(times) > 1:
                yield min(times[1:]) / times[0], cells[start]


def place_of(speedup: float) -> int:
    return round(PARITY + OCTAVE * min(math.log2(speedup), MOST_DOUBLINGS))


def strip(title: str, jobs: list[tuple[float, str]], top: int) -> Iterator[str]:
    mean = statistics.geometric_mean(speedup for speedup, _ in jobs)
    least, worst = min(jobs)
    yield (
        f'<text x="12" y="{top}"><tspan font-weight="bold">{escape(title)}:</tspan>'
        f" {len(jobs)} jobs, {mean:.1f}× in the geometric mean."
        f" The worst is {escape(worst)}, at {least:.2f}×.</text>"
    )
    for number, (speedup, _) in enumerate(sorted(jobs)):
        yield (
            f'<circle cx="{place_of(speedup)}" cy="{top + 14 + number % 4 * 7}" r="3.5"'
            f' fill="{WIN if speedup >= 1 else LOSS}" opacity="0.8"/>'
        )


def main() -> None:
    page = (Path(__file__).parents[1] / "docs" / "performance.md").read_text(encoding="utf-8")
    sections = page.split("\n## NVIDIA H100")[1].split("\n## ")[0].split("\n### ")[1:]
    families = {text.split("\n")[0]: jobs for text in sections if (jobs := list(speedups(text)))}
    bottom = TOP + len(families) * ROW - 16
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 28}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="12" y="26" font-size="15" font-weight="bold">'
        "Ottava's speed on an H100, over that of the fastest peer. Each dot is a job.</text>",
        sep="\n",
    )
    for doublings in range(-2, MOST_DOUBLINGS + 1):
        x, colour = place_of(2**doublings), "#ddd" if doublings else "#777"
        label = f"{2**doublings:g}×{'+' * (doublings == MOST_DOUBLINGS)}"
        print(f'<path d="M{x} {TOP + 6}V{bottom}" stroke="{colour}" stroke-dasharray="42 22"/>')
        print(f'<text x="{x}" y="{bottom + 16}" text-anchor="middle">{label}</text>')
    for number, (title, jobs) in enumerate(families.items()):
        print(*strip(title, jobs, TOP + number * ROW), sep="\n")
    print("</svg>")


if __name__ == "__main__":
    main()
