# The first numbers of Python's `random.Random(seed).random()`, without the GIL.
from libc.stdint cimport uint32_t, uint64_t

cdef enum:
    WORDS = 624
    # Each output also reads the word this far on, so 227 of them need no twist of the whole state.
    # A shuffle of two decks takes 208.
    REACH = 397


cdef struct Twister:
    uint32_t words[WORDS]
    int used


cdef inline void seed(Twister* twister, uint64_t low, uint32_t high) noexcept nogil:
    cdef uint32_t[3] key = [<uint32_t>low, low >> 32, high]
    cdef uint32_t* words = twister.words
    cdef uint32_t length = 3 if high else 2 if key[1] else 1, part = 0, plain = 19650218, last, i
    last = plain
    for i in range(1, WORDS):
        plain = 1812433253U * (plain ^ plain >> 30) + i
        last = (plain ^ (last ^ last >> 30) * 1664525U) + key[part] + part
        words[i] = last
        part = part + 1 if part + 1 < length else 0
    last = (words[1] ^ (last ^ last >> 30) * 1664525U) + key[part] + part
    words[1] = last
    for i in range(2, WORDS):
        last = (words[i] ^ (last ^ last >> 30) * 1566083941U) - i
        words[i] = last
    words[1] = (words[1] ^ (last ^ last >> 30) * 1566083941U) - 1
    words[0] = 0x80000000U
    twister.used = 0


cdef inline uint32_t _next_word(Twister* twister) noexcept nogil:
    cdef const uint32_t* words = twister.words + twister.used
    cdef uint32_t word = words[0] & 0x80000000U | words[1] & 0x7FFFFFFFU
    twister.used += 1
    word = words[<int>REACH] ^ word >> 1 ^ (word & 1) * 0x9908B0DFU
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18


cdef inline double uniform(Twister* twister) noexcept nogil:
    # At most 113 calls may follow a seeding.
    cdef uint64_t high = _next_word(twister) >> 5
    return (high << 26 | _next_word(twister) >> 6) / 9007199254740992.0
