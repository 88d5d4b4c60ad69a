from cardcore.spider.findings cimport Findings
from cardcore.spider.rules cimport SpiderBoard, SpiderRules


# Whether the looser game can play the stock that is left: none, or one deck's short last deal.
cdef bint is_late(SpiderRules rules, const SpiderBoard* board) noexcept nogil
# True only if the board, which must be late, cannot be won. False says nothing. It counts `steps`
# down, and gives up at 0. All boards that share `findings` must come from one position.
cdef bint is_dead_end(
    SpiderRules rules, const SpiderBoard* board, Findings* findings, int* steps
) noexcept nogil
