"""What is known of one deal, and its packed form, which workers send and the store keeps."""

from math import ceil
from struct import Struct
from typing import NamedTuple

from solitaire._solving.result import SolveResult
from solitaire._solving.verdict import Verdict

# The store's format, version 1. A record of zeros is a deal that was never tried.
RECORD = Struct("<BBHHIQ")
UNTRIED, UNKNOWN, WINNABLE, UNWINNABLE = range(4)
VERDICTS = {UNKNOWN: Verdict.UNKNOWN, WINNABLE: Verdict.WINNABLE, UNWINNABLE: Verdict.UNWINNABLE}
OPTIMAL, HAS_SOLUTION = 1, 2

_CODES = {verdict: code for code, verdict in VERDICTS.items()}


class Record(NamedTuple):
    verdict: int
    flags: int
    moves: int
    score: int
    milliseconds: int
    positions: int


def pack(result: SolveResult, with_solution: bool) -> bytes:
    return RECORD.pack(
        _CODES[result.verdict],
        OPTIMAL * result.optimal + HAS_SOLUTION * with_solution,
        min(len(result.moves), 0xFFFF),
        result.score or 0,
        min(ceil(result.seconds * 1000), 0xFFFFFFFF),
        result.positions,
    )


def record_at(records: bytes | bytearray, index: int) -> Record:
    return Record._make(RECORD.unpack_from(records, index * RECORD.size))


def supersedes(new: Record, old: Record) -> bool:
    """Whether a result says more than the stored one, which another survey may have written."""
    if old.verdict in (UNTRIED, UNKNOWN):
        return new.verdict != UNKNOWN or new.positions >= old.positions
    return bool(new.flags & ~old.flags & HAS_SOLUTION)
