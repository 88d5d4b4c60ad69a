"""The weights of FreeCell's estimate, a set to a column. tools/freecell.py writes them.

cardcore/freecell/estimate.pxd explains the terms; `cost` weighs each move made so far.
"""

from functools import cache

_TABLE = """\
term                 win-1 win-2 win-3 win-4 win-5 win-6 gold shortest few-safe few-gold score
card                  -127   -55   -84  -100  -146  -144  -56      -48      -34      -21   -11
head                   144   219   197   141   248   119  115       96      148      186    81
head_on_lower            5     8   -40    33  -107    79  -13       17        1       31    -1
second_head             90    -2    48    34    21     7   35       36      -36       -9    17
third_head              33    10    -5    48    88   112   67       24        4       -8   -12
king_head               59    68    11   -20    75    10    5       12       -9       65    12
height_2                -6   -30    14    16    31    30    2       13        0      -37   -24
height_3                19    17    73    54   -78   -57   70        2       28       12    80
height_4                11    -6    61    34   148    47   65      -13      -19       14    15
height_6                -4    17    22   -27   -57     9   -8       -3      -43      -11   -34
base                   153   172   190   117   234   132  172       56       96       63    60
base_rank                1     7     6    18    24    21    9        4       11       20     6
blocking_head           41   -12   -18    32    56    70  -67       91      105      101    56
blocking_head_gap        2     7    14    14    -8     4    6       32       42       28    33
blocking_head_low       -3     0     1    -6    20    -2   10       -4       -5        0     4
blocking_tail          -11    14    45    45    22    16   63       -5        6       97    31
blocking_tail_gap        4     0     1     7    18    -2    6        8        5       -8     5
lower_under             -4   -24   -11   -17   -32   -29    7      -15      -21        3    -8
own_suit_block         -38    51   -34   -14   -53    20  -52       54       57      -45    -7
own_suit_card           35    28     0   -19    49    60   60        6      -38       36    60
over_parent             56    35    65    -2     9   126   20      -33       -3      -37     3
over_both_parents       88    -5   -86    50   -12   -15  -68      -25      -70      132    78
cell_1                 148   135   178   157   100   173  131       28       40      103    57
cell_2                  98    82    62   189   195   204   50      -61      -34      -27   -68
cell_3                  90   121   -24   116   110   202   41      -14       31       75    -4
cell_4                  45   119    40    42    53    98   43       -1      -33      -57     1
column_1               248   228   151   215   133   207  115      117      150       68   100
column_2               139   135   -69   185   159   145  -42      -27      -34       76    48
column_3               104     8   -55   -47    19    -6  -47      -43      -30     -106   -32
no_room                 -3    57   -22   111    29   226  -13       74      108      122   126
little_room            -11    66    32   -14   -56    42   59       50       56      148    90
cell_rank                2    11     6    -5     4     0   11       26       33       27    31
cell_king               35     0     4    41   -28    65    0      -30      -17        8   -11
cell_gap                19    16    32    14    35    40   25        7        3        0    11
cell_card_fits         -53   -21   -43    36   -11     5   16       45       51       45    44
head_fits             -113  -130   -94  -186  -162  -215  -78      -61      -53      -23   -19
cell_pair              -74   -65   -60    55    -7   -65  -98       29       41      105    37
fits_under              -1   -79   -18   -31   -60     3   21       -6        0      -27   -42
cell_card_fits_tight    29    28   102    -7    14   -38   31      -29      -40       11     4
head_fits_tight         13   -27    -6   -13     5   -74   60      -21      -12        2   -19
next_depth              34    18    49    34    40    52   40       46       45       37    67
next_depth_behind       15     3    11    13    23    -8   14        8        5        2    15
second_depth             8    -9     3     8     4     5    6       15       22       19    21
home_spread            -25   -36   -65    -3   -57   -93  -68      -30      -31      -79   -12
colour_spread           -5    75    -9    57     2    61    5       13      -32       -3    13
cards_left             188    57   169   136    90    82  191       72       86      179    73
cascade               -201  -222  -251  -210  -216  -233 -233     -196     -215     -142  -163
unsafe_home            -60    39   -55    11   -87    48  -39      -25      -49      -65   -45
cost                    73   123   100    66   147   105   48       25       -1       53    73
"""
_HEADER, *_ROWS = map(str.split, _TABLE.splitlines())
SETS = tuple(_HEADER[1:])


@cache
def weights(name: str) -> dict[str, int]:
    column = _HEADER.index(name)
    return {row[0]: int(row[column]) for row in _ROWS}
