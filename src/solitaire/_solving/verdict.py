"""What a search has established."""

from enum import StrEnum


class Verdict(StrEnum):
    """`WINNABLE` comes with a win and `UNWINNABLE` with a proof. Anything less is `UNKNOWN`."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
