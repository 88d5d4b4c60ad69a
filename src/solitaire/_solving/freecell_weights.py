"""The weights of FreeCell's estimate, a set to a column. benches/tuning/freecell.py writes them.

cardcore/search/freecell_estimate.pxd explains the terms; `cost` weighs each move made so far.
"""

from functools import cache

_TABLE = """\
term                 win-1 win-2 win-3 win-4 gold-1 gold-2 shortest few-safe few-gold score
card                  -121   -81   -88   -88   -121    -81      -20      -20      -20   -20
head                   164   135    98    98    164    135      106      106      106   106
head_on_lower          -30    -1    -2    -2    -30     -1      -28      -28      -28   -28
second_head             26     0     0     0     26      0        0        0        0     0
third_head               6     0     0     0      6      0        0        0        0     0
king_head                5     0     0     0      5      0        0        0        0     0
height_2               -17     0     0     0    -17      0        0        0        0     0
height_3                 3     0     0     0      3      0        0        0        0     0
height_4                 4     0     0     0      4      0        0        0        0     0
height_6               -33     0     0     0    -33      0        0        0        0     0
base                   133   106   115   115    133    106       63       63       63    63
base_rank               15     9     2     2     15      9       -3       -3       -3    -3
blocking_head           -4    62    56    56     -4     62       83       83       83    83
blocking_head_gap        2     2    17    17      2      2       19       19       19    19
blocking_head_low        1    -8    -8    -8      1     -8       -3       -3       -3    -3
blocking_tail           12     0    39    39     12      0       -3       -3       -3    -3
blocking_tail_gap        2    -1     4     4      2     -1        5        5        5     5
lower_under             -1    -7    -8    -8     -1     -7       -9       -9       -9    -9
own_suit_block          -6    -8    -4    -4     -6     -8        6        6        6     6
own_suit_card           -3    27   -34   -34     -3     27        3        3        3     3
over_parent             32   -21    19    19     32    -21      -17      -17      -17   -17
over_both_parents      -20    11    15    15    -20     11        0        0        0     0
cell_1                 132   124   109   109    132    124       42       42       42    42
cell_2                 104   102   176   176    104    102      -53      -53      -53   -53
cell_3                  34    90   111   111     34     90       37       37       37    37
cell_4                  40    89    76    76     40     89        5        5        5     5
column_1               104   139   214   214    104    139      142      142      142   142
column_2                37    83   156   156     37     83       11       11       11    11
column_3                43   -46   -64   -64     43    -46      -29      -29      -29   -29
no_room                 15    54    48    48     15     54       84       84       84    84
little_room             37    25   -23   -23     37     25       56       56       56    56
cell_rank                2     4     2     2      2      4       16       16       16    16
cell_king               28     0     0     0     28      0        0        0        0     0
cell_gap                14     0     0     0     14      0        0        0        0     0
cell_card_fits          -4   -14   -22   -22     -4    -14       37       37       37    37
head_fits              -98   -99   -88   -88    -98    -99      -60      -60      -60   -60
cell_pair              -82     0     0     0    -82      0        0        0        0     0
fits_under              -1     0     0     0     -1      0        0        0        0     0
cell_card_fits_tight    21    20    30    30     21     20      -35      -35      -35   -35
head_fits_tight         12   -11    -3    -3     12    -11       35       35       35    35
next_depth              30    22    30    30     30     22       43       43       43    43
next_depth_behind        9    -4    -1    -1      9     -4        3        3        3     3
second_depth            10     1     3     3     10      1        8        8        8     8
home_spread             -3     1   -13   -13     -3      1      -35      -35      -35   -35
colour_spread            2    28    27    27      2     28       28       28       28    28
cards_left             194   102   124   124    194    102       74       74       74    74
cascade               -178  -200  -200  -200   -178   -200     -200     -200     -200  -200
unsafe_home            -39   -70   -70   -70    -39    -70      -70      -70      -70   -70
cost                    77    49    47    47     77     49        0        0        0     0
"""
_HEADER, *_ROWS = map(str.split, _TABLE.splitlines())
SETS = tuple(_HEADER[1:])


@cache
def weights(name: str) -> dict[str, int]:
    column = _HEADER.index(name)
    return {row[0]: int(row[column]) for row in _ROWS}
