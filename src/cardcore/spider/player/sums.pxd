# The network's arithmetic, in 16 bits that cannot wrap.
#
# It is in C so that it can be compiled twice: plainly, and for processors with AVX2. The source and
# so the results are the same.
from libc.stdint cimport int16_t


cdef extern from *:
    """
    #include <stdint.h>
    enum {
        UNITS = 64, MAX_PARTS = 13, MAX_PART = INT16_MAX / MAX_PARTS,
        MAX_WEIGHT = 127, MAX_AMOUNTS = INT16_MAX / MAX_WEIGHT, MAX_OUTPUT = 65535 / UNITS
    };
    typedef struct { int16_t sums[UNITS]; } Units;
    typedef struct { int16_t feature, amount; } Term;
    typedef struct {
        void (*sum_terms)(Units*, const Units*, const Term*);
        int (*output)(const Units**, const Units*);
    } Adder;

    #define DEFINE_ADDER(name, attributes) \\
        attributes static void name##_sum(Units* part, const Units* rows, const Term* term) { \\
            int16_t sums[UNITS] = {0}; \\
            int unit, room = MAX_AMOUNTS; \\
            for (; term->amount && (room -= term->amount) >= 0; term++) \\
                for (unit = 0; unit < UNITS; unit++) \\
                    sums[unit] += (int16_t)(rows[term->feature].sums[unit] * term->amount); \\
            for (unit = 0; unit < UNITS; unit++) { \\
                int16_t sum = sums[unit] > MAX_PART ? MAX_PART : sums[unit]; \\
                part->sums[unit] = sum < -MAX_PART ? -MAX_PART : sum; \\
            } \\
        } \\
        attributes static int name##_output(const Units** parts, const Units* weights) { \\
            int16_t sums[UNITS] = {0}; \\
            int unit, total = 0; \\
            for (; *parts; parts++) \\
                for (unit = 0; unit < UNITS; unit++) sums[unit] += (*parts)->sums[unit]; \\
            for (unit = 0; unit < UNITS; unit++) sums[unit] = sums[unit] > 0 ? sums[unit] : 0; \\
            for (unit = 0; unit < UNITS; unit++) total += sums[unit] * weights->sums[unit]; \\
            return total; \\
        } \\
        CYTHON_UNUSED static const Adder name = {name##_sum, name##_output};

    DEFINE_ADDER(plain_adder, )
    #if defined(__GNUC__) && defined(__x86_64__)
    DEFINE_ADDER(avx2_adder, __attribute__((target("avx2"))))
    #define fastest_adder() (__builtin_cpu_supports("avx2") ? avx2_adder : plain_adder)
    #else
    #define fastest_adder() plain_adder
    #endif
    """
    enum:
        UNITS
        # A unit's sum has at most MAX_PARTS parts, each within MAX_PART of zero.
        MAX_PARTS
        MAX_PART
        # The limits on weights.
        MAX_WEIGHT
        MAX_OUTPUT

    ctypedef struct Units:
        int16_t sums[UNITS]

    ctypedef struct Term:
        int16_t feature
        int16_t amount  # Above zero. Zero ends a list.

    ctypedef struct Adder:
        # Make a part, cut off at MAX_PART. Terms that 16 bits might not hold are left out.
        void (*sum_terms)(Units* part, const Units* rows, const Term* terms) noexcept nogil
        # Add the parts, of which the last is NULL, and weigh the units that are above zero.
        int (*output)(const Units** parts, const Units* weights) noexcept nogil

    const Adder plain_adder
    Adder fastest_adder()
