"""The weights of FreeCell's estimate, a set to a column. benches/tuning/freecell.py writes them.

cardcore/search/freecell_estimate.pxd explains the terms; `cost` weighs each move made so far.
"""

from functools import cache

_TABLE = """\
term                 win-1 win-2 win-3 win-4 gold-1 gold-2 shortest few-safe few-gold score
card                  -121   -33  -100   -88    -56    -81      -20      -20      -20   -11
head                   164   176   141    98    115    135      106      106      106    81
head_on_lower          -30    23    33    -2    -13     -1      -28      -28      -28    -1
second_head             26   -34    34     0     35      0        0        0        0    17
third_head               6     3    48     0     67      0        0        0        0   -12
king_head                5    31   -20     0      5      0        0        0        0    12
height_2               -17   -31    16     0      2      0        0        0        0   -24
height_3                 3    18    54     0     70      0        0        0        0    80
height_4                 4   -29    34     0     65      0        0        0        0    15
height_6               -33    46   -27     0     -8      0        0        0        0   -34
base                   133   141   117   115    172    106       63       63       63    60
base_rank               15    12    18     2      9      9       -3       -3       -3     6
blocking_head           -4    41    32    56    -67     62       83       83       83    56
blocking_head_gap        2     5    14    17      6      2       19       19       19    33
blocking_head_low        1    -6    -6    -8     10     -8       -3       -3       -3     4
blocking_tail           12     0    45    39     63      0       -3       -3       -3    31
blocking_tail_gap        2     1     7     4      6     -1        5        5        5     5
lower_under             -1   -17   -17    -8      7     -7       -9       -9       -9    -8
own_suit_block          -6    17   -14    -4    -52     -8        6        6        6    -7
own_suit_card           -3    20   -19   -34     60     27        3        3        3    60
over_parent             32    41    -2    19     20    -21      -17      -17      -17     3
over_both_parents      -20    35    50    15    -68     11        0        0        0    78
cell_1                 132   146   157   109    131    124       42       42       42    57
cell_2                 104    44   189   176     50    102      -53      -53      -53   -68
cell_3                  34    96   116   111     41     90       37       37       37    -4
cell_4                  40    77    42    76     43     89        5        5        5     1
column_1               104   222   215   214    115    139      142      142      142   100
column_2                37    90   185   156    -42     83       11       11       11    48
column_3                43   -28   -47   -64    -47    -46      -29      -29      -29   -32
no_room                 15    71   111    48    -13     54       84       84       84   126
little_room             37    51   -14   -23     59     25       56       56       56    90
cell_rank                2    12    -5     2     11      4       16       16       16    31
cell_king               28   -20    41     0      0      0        0        0        0   -11
cell_gap                14    17    14     0     25      0        0        0        0    11
cell_card_fits          -4   -20    36   -22     16    -14       37       37       37    44
head_fits              -98  -143  -186   -88    -78    -99      -60      -60      -60   -19
cell_pair              -82   -52    55     0    -98      0        0        0        0    37
fits_under              -1   -44   -31     0     21      0        0        0        0   -42
cell_card_fits_tight    21    17    -7    30     31     20      -35      -35      -35     4
head_fits_tight         12    -4   -13    -3     60    -11       35       35       35   -19
next_depth              30    13    34    30     40     22       43       43       43    67
next_depth_behind        9     4    13    -1     14     -4        3        3        3    15
second_depth            10    -8     8     3      6      1        8        8        8    21
home_spread             -3    -8    -3   -13    -68      1      -35      -35      -35   -12
colour_spread            2    10    57    27      5     28       28       28       28    13
cards_left             194    90   136   124    191    102       74       74       74    73
cascade               -178  -194  -210  -200   -233   -200     -200     -200     -200  -163
unsafe_home            -39     7    11   -70    -39    -70      -70      -70      -70   -45
cost                    77    85    66    47     48     49        0        0        0    73
"""
_HEADER, *_ROWS = map(str.split, _TABLE.splitlines())
SETS = tuple(_HEADER[1:])


@cache
def weights(name: str) -> dict[str, int]:
    column = _HEADER.index(name)
    return {row[0]: int(row[column]) for row in _ROWS}
