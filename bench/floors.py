"""The machine's ceilings, and from them the least time that a job could take."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from trial import Job, median_ms


def cpu_ceilings() -> dict[str, float]:
    threads = len(os.sched_getaffinity(0))
    source = np.random.default_rng(1).random((threads, 2**25 // threads))
    target = np.empty_like(source)
    with ThreadPoolExecutor(threads) as pool:
        copy = median_ms(lambda: list(pool.map(np.copyto, target, source)))

    def product_rate(precision: str) -> float:
        a = source.ravel()[: 2048**2].reshape(2048, 2048).astype(precision)
        return 2 * 2048**3 / median_ms(lambda: a @ a)

    return {"memory": 2 * source.nbytes / copy} | {p: product_rate(p) for p in ("single", "double")}


def gpu_ceilings() -> dict[str, float]:
    import cupy
    import cupyx

    def timed(function: Any, *arguments: Any, **options: Any) -> float:
        return median_ms(
            lambda: (function(*arguments, **options), cupy.cuda.Device().synchronize())
        )

    source = cupy.random.random(2**28, "single")
    part, pinned = source[: 2**26], cupyx.empty_pinned(2**26, "single")
    chains = cupy.ElementwiseKernel(
        "T x",
        "T y",
        "T a = x, b = 2 * x;\n#pragma unroll 256\n"
        "for (int k = 0; k < 4096; ++k) { a = a * x + x; b = b * x + x; } y = a + b;",
    )
    return {
        "memory": 2 * source.nbytes / timed(cupy.copyto, cupy.empty_like(source), source),
        "gather": part.nbytes / timed(part.get, out=pinned),
        "upload": part.nbytes / timed(part.set, pinned),
    } | {p: 4 * 4096 * 2**24 / timed(chains, part[: 2**24].astype(p)) for p in ("single", "double")}


def measure(backend: str) -> dict[str, float]:
    """Bytes or operations a millisecond; nothing on a GPU without CuPy."""
    try:
        return gpu_ceilings() if backend == "cuda" else cpu_ceilings()
    except ImportError:
        return {}


def floor_ms(job: Job, ceilings: dict[str, float]) -> float | None:
    if not ceilings or not job["bytes"]:
        return None
    bandwidth = ceilings.get(job["kind"], ceilings["memory"])
    return float(max(job["bytes"] / bandwidth, job["flops"] / ceilings[job["precision"]]))
