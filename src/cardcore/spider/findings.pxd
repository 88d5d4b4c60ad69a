# What the looser game of dead_end.pyx has found, kept for the whole of one search. It may forget,
# but keys are whole, so a hit is exact.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from cardcore.hashing cimport hash_words, scramble
from cardcore.moves cimport MAX_CARDS, MAX_COLUMNS

cdef enum:
    LAST_DEAL = 3
    FEWEST_FINDING_BITS = 10
    MOST_NAME_BITS = 16


# The ranks under a dealt card that is an anchor. Both are 0 if there is no such card.
cdef struct Cover:
    uint8_t top
    uint8_t deepest  # 0 over an anchor.

# A position of the looser game, in 32 bytes. Every card that it does not place is free.
cdef struct Finding:
    uint16_t names[MAX_COLUMNS]  # Of each column up to its anchor; 0 if it has none.
    Cover covers[LAST_DEAL]
    uint8_t finished[4]
    uint8_t stock
    uint8_t verdict  # Not part of the key. 0 in an empty slot.

cdef struct Findings:
    Finding* slots
    # A column's name is the slot here that holds its last card and the name of the rest.
    uint32_t* columns
    int bits, name_bits, named


cdef inline size_t findings_size(int bits) noexcept nogil:
    return (sizeof(Finding) << bits) + (sizeof(uint32_t) << min(bits + 2, <int>MOST_NAME_BITS))


cdef inline void open_findings(Findings* findings, void* zeros, int bits) noexcept nogil:
    findings.slots = <Finding*>zeros
    findings.columns = <uint32_t*>(findings.slots + (1 << bits))
    findings.bits, findings.name_bits = bits, min(bits + 2, <int>MOST_NAME_BITS)
    findings.named = 0


cdef inline void make_room_for_board(Findings* findings) noexcept nogil:
    # Call it before naming a board's columns.
    if findings.named + MAX_CARDS > 3 << (findings.name_bits - 2):
        memset(findings.slots, 0, findings_size(findings.bits))
        findings.named = 0


cdef inline uint16_t name_column(
    Findings* findings, uint16_t rest, uint8_t card, bint on_face_down
) noexcept nogil:
    cdef uint32_t entry = <uint32_t>rest << 16 | on_face_down << 8 | card
    cdef uint32_t slot = <uint32_t>(entry * 0x9E3779B9U) >> (32 - findings.name_bits)
    while slot == 0 or (findings.columns[slot] and findings.columns[slot] != entry):
        slot = (slot + 1) & ((1 << findings.name_bits) - 1)
    findings.named += findings.columns[slot] == 0
    findings.columns[slot] = entry
    return slot


cdef inline Finding* slot_for(const Findings* findings, const Finding* key) noexcept nogil:
    cdef uint64_t hash = scramble(hash_words(<const uint8_t*>key, sizeof(Finding) // 8))
    return findings.slots + (hash >> (64 - findings.bits))


cdef inline int verdict_in(const Finding* slot, const Finding* key) noexcept nogil:
    return 0 if memcmp(slot, key, sizeof(Finding) - 1) else slot.verdict
