from cardcore.cards cimport card_t

# Write a numbered deal's cards to `dealt` in the order in which they are dealt. They check the
# number, and raise for one that names no deal.
cdef int shuffle_freecell(object number, int golds, card_t* dealt) except -1
# `suits` has a letter for each set of ace to king in the deck.
cdef int shuffle_spider(object number, str suits, card_t* dealt) except -1
