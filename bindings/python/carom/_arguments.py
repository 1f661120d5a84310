"""Checks the types and shapes of arguments, as the compiler does for a caller in C++."""

import operator
import reprlib
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from ._records import CaromError, Floats


def _described(value: object) -> str:
    """Shows a wrong argument briefly, however large it is."""
    if isinstance(value, np.ndarray) and value.ndim > 0:
        return f"an array of shape {value.shape}"
    return reprlib.repr(value)


def whole(name: str, value: SupportsIndex, lowest: int = 0, highest: int = 2**32 - 1) -> int:
    if not isinstance(value, int | np.integer) or not lowest <= int(value) <= highest:
        raise CaromError(f"{name}: must be a whole number from {lowest} to {highest}, not {_described(value)}")
    return operator.index(value)


def numbers(name: str, values: ArrayLike) -> Floats:
    try:
        return np.asarray(values).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError):
        raise CaromError(f"{name}: must be real numbers, in rows of equal length") from None


def number(name: str, value: float) -> float:
    if not isinstance(value, str | bytes | complex):
        try:
            return float(value)
        except (TypeError, OverflowError):
            pass
    raise CaromError(f"{name}: must be a number, not {_described(value)}")


def pair(name: str, values: ArrayLike, parts: str = "(x, y)") -> tuple[float, float]:
    array = numbers(name, values)
    if array.shape != (2,):
        raise CaromError(f"{name}: must be two numbers, {parts}")
    return float(array[0]), float(array[1])


def triple(name: str, values: ArrayLike) -> tuple[float, float, float]:
    array = numbers(name, values)
    if array.shape != (3,):
        raise CaromError(f"{name}: must be three numbers, (x, y, z)")
    return float(array[0]), float(array[1]), float(array[2])
