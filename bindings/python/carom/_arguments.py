"""Checks the types and shapes of arguments, as the compiler does for a caller in C++."""

import operator
import reprlib
from collections.abc import Collection
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._records import CaromError, Floats

Words: TypeAlias = str | Collection[str]

LONGEST_PICTURE_SIDE = 8192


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


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise CaromError(f"{name}: must be text, not {_described(value)}")
    return str(value)


def column(name: str, values: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """Gives a value or a row for each disc. One may stand for them all."""
    array = numbers(name, values)
    if array.shape not in (shape, shape[1:]):
        raise CaromError(f"{name}: must have the shape {shape}, not {array.shape}")
    return np.broadcast_to(array, shape)


def words(name: str, values: Words | None, count: int) -> list[str]:
    """Gives a word for each disc, or no words for None. One may stand for them all."""
    if values is None or isinstance(values, str):
        return [] if values is None else [str(values)] * count
    if not isinstance(values, Collection) or len(values) != count:
        raise CaromError(f"{name}: must be one word or a list of {count}, not {_described(values)}")
    return [word(f"{name}[{index}]", value) for index, value in enumerate(values)]


def disc_ids(values: ArrayLike) -> NDArray[np.uint32]:
    ids = np.atleast_1d(values)
    if ids.ndim != 1 or (ids.size and (ids.dtype.kind not in "iu" or ids.min() < 0 or ids.max() >= 2**32)):
        hint = "; for a mask, give world.ids[mask]" if ids.dtype.kind == "b" else ""
        raise CaromError(f"ids: must be a list of discs' ids, not {_described(values)}{hint}")
    return ids.astype(np.uint32)


def pixel_size(size: tuple[int, int]) -> tuple[int, int]:
    if np.shape(size) != (2,):
        raise CaromError("size: must be two whole numbers, (width, height)")
    return whole("size", size[0], 1, LONGEST_PICTURE_SIDE), whole("size", size[1], 1, LONGEST_PICTURE_SIDE)
