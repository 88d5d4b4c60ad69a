"""Reading users' files, never more of one than its limit."""

import os
from typing import BinaryIO

from cardcore.errors import SolitaireError

MAX_BOARD_BYTES = 1_000_000
MAX_FILE_BYTES = 16_000_000
MAX_MOVES = 1_000_000

FilePath = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def read_file(path: FilePath, limit: int) -> bytes:
    name = os.fsdecode(path)
    try:
        with open(name, "rb") as stream:
            return read_stream(stream, repr(name), limit)
    except SolitaireError:
        raise
    except (OSError, ValueError) as error:
        raise SolitaireError(f"cannot read {name!r}: {cause_of(error, name)}") from error


def read_stream(stream: BinaryIO, name: str, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise SolitaireError(f"{name} is too large: the limit is {limit // 1_000_000} MB")
    return data


def cause_of(error: OSError | ValueError, name: str) -> str:
    if os.path.isdir(name):
        return "it is a folder, not a file"
    return (getattr(error, "strerror", None) or str(error)).lower()
