"""The `.weights` format: tuned integers, with what they mean and how they were made.

A file is the line `cardcore weights 1`, a header in JSON, an empty line, and then each array's
values, signed and little-endian, with the last index running fastest. The header has `made_by`,
`features`, `settings`, each array's `type` and `shape`, and the `crc32` of the values.
"""

import json
import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import prod
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

from cardcore.errors import SolitaireError

VERSION = 1
_MARK = b"cardcore weights "
_TYPE_CODES = {"int8": "b", "int16": "h", "int32": "i"}
_TYPE_NAMES = {code: name for name, code in _TYPE_CODES.items()}


class Array(NamedTuple):
    """Integers with a shape. Compiled code can take `values` as a typed memoryview."""

    shape: tuple[int, ...]
    values: "array[int]"

    @classmethod
    def of(cls, values: Iterable[int], shape: Sequence[int], kind: str = "int16") -> Self:
        """From flat values. `kind` is "int8", "int16" or "int32", and they must fit it."""
        flat = array(_TYPE_CODES[kind], list(values))
        if len(flat) != prod(shape):
            raise ValueError(f"{len(flat)} values do not fill the shape {tuple(shape)}")
        return cls(tuple(map(int, shape)), flat)

    def rows(self) -> list[list[int]]:
        """The values, cut into lists along the last index."""
        width = self.shape[-1]
        return [self.values[i : i + width].tolist() for i in range(0, len(self.values), width)]


class Weights(NamedTuple):
    """One file's content. Those that `load` returns are shared, and must not be changed."""

    # The command that makes the file again.
    made_by: str
    # The names of the inputs, in the order in which the arrays have them.
    features: tuple[str, ...]
    # Plain JSON values that were tuned with the arrays, such as budgets.
    settings: Mapping[str, Any]
    arrays: Mapping[str, Array]


def path_of(name: str) -> Path:
    """Where the package keeps the weights of that name."""
    return Path(__file__).with_name(f"{name}.weights")


@cache
def load(name: str, features: tuple[str, ...] | None = None) -> Weights:
    """The package's weights of that name, which must be for these features if any are given."""
    weights = read(path_of(name))
    if features is not None and features != weights.features:
        raise SolitaireError(f"{name}.weights is for other features: run `{weights.made_by}`")
    return weights


def read(path: str | PathLike[str]) -> Weights:
    """The weights in a file."""
    mark, _, rest = Path(path).read_bytes().partition(b"\n")
    if not mark.startswith(_MARK):
        raise SolitaireError(f"{path} is not a weights file")
    if mark != b"%s%d" % (_MARK, VERSION):
        raise SolitaireError(f"{path} is not in version {VERSION} of the weights format")
    text, _, body = rest.partition(b"\n\n")
    try:
        header = json.loads(text)
        if crc32(body) != header["crc32"]:
            raise ValueError("the values do not match their checksum")
        arrays = _unpacked(header["arrays"], memoryview(body))
        return Weights(header["made_by"], tuple(header["features"]), header["settings"], arrays)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise SolitaireError(f"{path} is damaged: {error}") from None


def write(path: str | PathLike[str], weights: Weights) -> None:
    """Write a file, which is replaced whole or not at all."""
    body = b"".join(_in_file_order(each.values).tobytes() for each in weights.arrays.values())
    header = {
        "made_by": weights.made_by,
        "features": list(weights.features),
        "settings": dict(weights.settings),
        "arrays": {
            name: {"type": _TYPE_NAMES[values.typecode], "shape": shape}
            for name, (shape, values) in weights.arrays.items()
        },
        "crc32": crc32(body),
    }
    text = ",\n ".join(f'"{key}": {json.dumps(value)}' for key, value in header.items())
    unfinished = Path(path).with_suffix(".unfinished")
    unfinished.write_bytes(b"%s%d\n{%s}\n\n%s" % (_MARK, VERSION, text.encode(), body))
    unfinished.replace(path)
    load.cache_clear()


def _unpacked(described: dict[str, Any], body: memoryview) -> dict[str, Array]:
    arrays, end = {}, 0
    for name, about in described.items():
        values = array(_TYPE_CODES[about["type"]])
        start, end = end, end + prod(about["shape"]) * values.itemsize
        values.frombytes(body[start:end])
        arrays[name] = Array(tuple(about["shape"]), _in_file_order(values))
    if end != len(body):
        raise ValueError("the shapes do not match the number of values")
    return arrays


def _in_file_order(values: "array[int]") -> "array[int]":
    """Swapping bytes is its own inverse, so this also turns a file's order into the machine's."""
    if sys.byteorder == "big":
        values = values[:]
        values.byteswap()
    return values
