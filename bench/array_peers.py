"""The array language's jobs in each peer. Their arrays are row-major, so the axes are reversed."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from trial import Job, Library, Trial, random_input


def additions(_: Any, a: Any) -> Any:
    x = a
    for _step in range(1000):
        x = x + a
    return x


def permute(xp: Any, a: Any) -> Any:
    cube = a.reshape(256, len(a) // 16, len(a) // 16)
    if xp.__name__ == "torch":
        return cube.permute(1, 2, 0).contiguous()
    return cube.transpose(1, 2, 0).copy()


def sort(xp: Any, a: Any) -> Any:
    return xp.sort(a).values if xp.__name__ == "torch" else xp.sort(a)


# Each takes the library's module, and then the arrays.
CALLS: dict[str, Callable[..., Any]] = {
    "expression": lambda xp, a, b, c: xp.exp(-a * a) * xp.sin(b) + xp.sqrt(c) * 2 - a / (b + 1),
    "fused sum": lambda _, a, b: ((a - b) ** 2).sum(),
    "permute": permute,
    "sum 1": lambda _, a: a.sum(1),
    "sum 2": lambda _, a: a.sum(0),
    "cumsum 1": lambda _, a: a.cumsum(1),
    "cumsum 2": lambda _, a: a.cumsum(0),
    "cumsum vector": lambda _, a: a.ravel().cumsum(0),
    "sort columns": sort,
    "sort vector": lambda xp, a: sort(xp, a.ravel()),
    "stencil": lambda _, u: u[:-2, 1:-1]
    + u[2:, 1:-1]
    + u[1:-1, :-2]
    + u[1:-1, 2:]
    - 4 * u[1:-1, 1:-1],
    "additions": additions,
}


@cache
def problem(kind: str, n: int, precision: str) -> tuple[list[Any], Callable[[Any], bool]]:
    """The inputs, and a check of a sample of the result against NumPy in double."""
    inputs = [random_input(n, precision, k) for k in range(CALLS[kind].__code__.co_argcount - 1)]
    want = np.ravel(CALLS[kind](np, *(a.astype(float) for a in inputs)))[::997].copy()
    return inputs, lambda got: np.allclose(np.ravel(got)[::997], want, rtol=1e-3, atol=1e-5)


def problem_of(job: Job) -> tuple[list[Any], Callable[[Any], bool]]:
    return problem(job["kind"], job["parameters"].get("n", 4), job["precision"])


def eager(job: Job, lib: Library) -> Iterator[Trial]:
    inputs, check = problem_of(job)
    placed = [lib.put(a) for a in inputs]
    yield Trial(lambda: CALLS[job["kind"]](lib.module, *placed), check)


def jax(job: Job, lib: Library) -> Iterator[Trial]:
    inputs, check = problem_of(job)
    placed = [lib.put(a) for a in inputs]
    compiled = lib.module.jit(lambda *arrays: CALLS[job["kind"]](lib.module.numpy, *arrays))
    yield Trial(lambda: compiled(*placed), check)


def numexpr(job: Job, _: Library) -> Iterator[Trial]:
    from numexpr import evaluate

    inputs, check = problem_of(job)
    names = dict(zip("abc", inputs, strict=True))
    yield Trial(lambda: evaluate("exp(-a*a)*sin(b) + sqrt(c)*2 - a/(b+1)", names), check)
