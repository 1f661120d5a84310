"""Gets a sweep's measure to its workers."""

import pickle
from collections.abc import Mapping
from typing import Any

import cloudpickle

from ._points import Measure
from ._records import CaromError
from ._world import World


class ShippedMeasure:
    """Reaches another process with its code, so that it may come from a notebook, a lambda or a closure.

    Within one process, as with a pool of threads, it is the measure itself that is called.
    """

    def __init__(self, measure: Measure) -> None:
        self._measure: Measure | None = measure
        self._pickled = b""

    def __call__(self, world: World) -> Mapping[str, Any]:
        # A failure to load it here fails one point. While a task is being received, it would end the worker.
        measure: Measure = pickle.loads(self._pickled) if self._measure is None else self._measure
        return measure(world)

    def pickled(self) -> bytes:
        self._pickled = self._pickled or _pickle(self._measure)
        return self._pickled

    def __getstate__(self) -> bytes:
        return self.pickled()

    def __setstate__(self, pickled: bytes) -> None:
        self._measure, self._pickled = None, pickled


def _pickle(measure: Measure | None) -> bytes:
    # A script's function that uses a lock or an open file can travel only by its name, as plain pickle sends it.
    errors = []
    for dumps in (cloudpickle.dumps, pickle.dumps):
        try:
            return bytes(dumps(measure))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            errors.append(error)
    raise CaromError(f"measure: uses something that cannot be sent to another process: {errors[0]}")
