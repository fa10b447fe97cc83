"""conv2(A, F, 'same') in each peer library."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from trial import Job, Library, Trial, random_input

# Each method is tried where it has a chance of being a library's fastest.
LARGEST_DIRECT = 15
SMALLEST_FFT = 7


def problem(job: Job, lib: Library) -> tuple[Any, Any, Callable[[Any], bool]]:
    """The image, the filter, and a check that is looser than Ottava's and skips the border."""
    n, k = job["parameters"]["n"], job["parameters"]["k"]
    random = np.random.default_rng(2)
    a, f = random_input(n, job["precision"], 0), random.random((k, k), np.dtype(job["precision"]))
    corners = random.integers(0, n - k, (100, 2))
    exact = [np.sum(a[i : i + k, j : j + k] * f[::-1, ::-1].astype(float)) for i, j in corners]

    def check(result: Any) -> bool:
        found = result.reshape(n, n)[tuple(corners.T + k // 2)]
        return bool(np.allclose(found, exact, rtol=1e-4 if a.itemsize == 4 else 1e-11, atol=0))

    return lib.put(a), lib.put(f), check


def by_fft(fft: Any, a: Any, f: Any) -> Any:
    n, k = len(a), len(f)
    size = (n + n // 8,) * 2  # 9 times a power of 2, which transforms quickly
    whole = fft.irfft2(fft.rfft2(a, size) * fft.rfft2(f, size), size)
    return whole[k // 2 : k // 2 + n, k // 2 : k // 2 + n]


def opencv(job: Job, lib: Library) -> Iterator[Trial]:
    import cv2

    a, f, check = problem(job, lib)
    flipped, out = f[::-1, ::-1].copy(), np.empty_like(a)
    yield Trial(lambda: cv2.filter2D(a, -1, flipped, out, borderType=cv2.BORDER_CONSTANT), check)


def cupy(job: Job, lib: Library) -> Iterator[Trial]:
    from cupyx.scipy import ndimage, signal

    a, f, check = problem(job, lib)
    if len(f) <= LARGEST_DIRECT:
        yield Trial(lambda: ndimage.convolve(a, f, mode="constant"), check)
    if len(f) >= SMALLEST_FFT:
        yield Trial(lambda: signal.fftconvolve(a, f, "same"), check)


def torch(job: Job, lib: Library) -> Iterator[Trial]:
    a, f, check = problem(job, lib)
    flipped = f.flip(0, 1)[None, None]
    if len(f) <= LARGEST_DIRECT:
        convolve = lib.module.nn.functional.conv2d
        yield Trial(lambda: convolve(a[None, None], flipped, padding="same"), check)
    if len(f) >= SMALLEST_FFT:
        yield Trial(lambda: by_fft(lib.module.fft, a, f), check)


def jax(job: Job, lib: Library) -> Iterator[Trial]:
    from jax.scipy import signal

    a, f, check = problem(job, lib)
    if len(f) <= LARGEST_DIRECT:
        direct = lib.module.jit(lambda a, f: signal.convolve2d(a, f, "same", precision="highest"))
        yield Trial(lambda: direct(a, f), check)
    if len(f) >= SMALLEST_FFT:
        transformed = lib.module.jit(lambda a, f: by_fft(lib.module.numpy.fft, a, f))
        yield Trial(lambda: transformed(a, f), check)


class Pair(ctypes.Structure):
    _fields_ = (("x", ctypes.c_int), ("y", ctypes.c_int))


class NppStreamContext(ctypes.Structure):
    _fields_ = (
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int * 4),  # Its id, multiprocessors, and threads for each and a block
        ("shared_bytes", ctypes.c_size_t),
        ("capability", ctypes.c_int * 4),  # Major and minor, then flags and a reserved word
    )


def npp(job: Job, lib: Library) -> Iterator[Trial]:
    """NPP's bordered filter is for single precision, and repeats the edge instead of padding."""
    if job["precision"] != "single":
        return
    runtime = lib.module.cuda.runtime
    filters = ctypes.CDLL(f"libnppif.so.{runtime.runtimeGetVersion() // 1000}")
    p = runtime.getDeviceProperties(0)
    context = NppStreamContext(
        None,
        (0, p["multiProcessorCount"], p["maxThreadsPerMultiProcessor"], p["maxThreadsPerBlock"]),
        p["sharedMemPerBlock"],
        (p["major"], p["minor"], 0, 0),
    )
    a, f, check = problem(job, lib)
    out, n, k, replicate = lib.module.empty_like(a), len(a), len(f), 2
    source, taps, target = (ctypes.c_void_p(array.data.ptr) for array in (a, f, out))
    arguments = (source, 4 * n, Pair(n, n), Pair(0, 0), target, 4 * n, Pair(n, n))
    kernel = (taps, Pair(k, k), Pair(k // 2, k // 2), replicate, context)

    def run() -> Any:
        filters.nppiFilterBorder_32f_C1R_Ctx(*arguments, *kernel)
        return out

    yield Trial(run, check)
