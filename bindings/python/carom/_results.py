"""The rows of a sweep, on disk and as a table."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._points import Row
from ._records import CaromError, Records
from ._scenes import AnyPath


def storable(row: Row) -> Row:
    """Returns the row as it would come back from disk, so that kept points and new ones give the same table."""
    arrays = {str(name): np.asarray(value) for name, value in row.items()}
    for name, array in arrays.items():
        if array.dtype.hasobject:
            raise CaromError(f'measure: "{name}" must be a number, a string or an array of them')
    return {name: array[()] for name, array in arrays.items()}


class KeptPoints:
    """A folder with one `.npz` file for each finished run, named by all that went into it."""

    def __init__(self, folder: AnyPath) -> None:
        self._folder = Path(folder)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CaromError(f"keep: {folder}: cannot make the folder: {error.strerror}") from None

    def load(self, key: str) -> Row | None:
        """Returns the kept row, or None if its file is missing or damaged, in which case the run has to be done."""
        try:
            with open(self._folder / f"{key}.npz", "rb") as file, np.load(file) as arrays:
                return {str(name): arrays[f"arr_{index}"][()] for index, name in enumerate(arrays["columns"])}
        except (FileNotFoundError, EOFError, KeyError, ValueError, zipfile.BadZipFile):
            return None

    def save(self, key: str, row: Row) -> None:
        output = _engine.OutputFile(self._folder / f"{key}.npz")
        try:
            np.savez(output.temporary_path(), *row.values(), columns=list(row))
            output.commit()
        finally:
            output.discard()


def table(rows: Sequence[Row]) -> Records:
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: _column([row.get(name) for row in rows]) for name in names}
    result = np.empty(len(rows), [(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        result[name] = column
    return result


def _column(cells: list[Any]) -> NDArray[Any]:
    """Makes a column that has one dimension whatever the cells are, as pandas requires."""
    if all(type(cell) is int and 0 <= cell < 2**64 for cell in cells) and max(cells) >= 2**63:
        return np.array(cells, np.uint64)  # NumPy would round such seeds to floats.
    if all(np.isscalar(cell) for cell in cells) and len({isinstance(cell, str) for cell in cells}) == 1:
        return np.array(cells)
    return np.fromiter(cells, dtype=object, count=len(cells))
