"""The weights of FreeCell's estimate, a set to a column. benches/tuning/freecell.py writes them.

cardcore/search/freecell_estimate.pxd explains the terms; `cost` weighs each move made so far.
"""

from functools import cache

_TABLE = """\
term                 win-1 win-2 win-3 win-4 win-5 win-6 gold shortest few-safe few-gold score
card                  -121   -33   -56  -100  -146  -144  -56      -48      -34      -21   -11
head                   164   176   115   141   248   119  115       96      148      186    81
head_on_lower          -30    23   -13    33  -107    79  -13       17        1       31    -1
second_head             26   -34    35    34    21     7   35       36      -36       -9    17
third_head               6     3    67    48    88   112   67       24        4       -8   -12
king_head                5    31     5   -20    75    10    5       12       -9       65    12
height_2               -17   -31     2    16    31    30    2       13        0      -37   -24
height_3                 3    18    70    54   -78   -57   70        2       28       12    80
height_4                 4   -29    65    34   148    47   65      -13      -19       14    15
height_6               -33    46    -8   -27   -57     9   -8       -3      -43      -11   -34
base                   133   141   172   117   234   132  172       56       96       63    60
base_rank               15    12     9    18    24    21    9        4       11       20     6
blocking_head           -4    41   -67    32    56    70  -67       91      105      101    56
blocking_head_gap        2     5     6    14    -8     4    6       32       42       28    33
blocking_head_low        1    -6    10    -6    20    -2   10       -4       -5        0     4
blocking_tail           12     0    63    45    22    16   63       -5        6       97    31
blocking_tail_gap        2     1     6     7    18    -2    6        8        5       -8     5
lower_under             -1   -17     7   -17   -32   -29    7      -15      -21        3    -8
own_suit_block          -6    17   -52   -14   -53    20  -52       54       57      -45    -7
own_suit_card           -3    20    60   -19    49    60   60        6      -38       36    60
over_parent             32    41    20    -2     9   126   20      -33       -3      -37     3
over_both_parents      -20    35   -68    50   -12   -15  -68      -25      -70      132    78
cell_1                 132   146   131   157   100   173  131       28       40      103    57
cell_2                 104    44    50   189   195   204   50      -61      -34      -27   -68
cell_3                  34    96    41   116   110   202   41      -14       31       75    -4
cell_4                  40    77    43    42    53    98   43       -1      -33      -57     1
column_1               104   222   115   215   133   207  115      117      150       68   100
column_2                37    90   -42   185   159   145  -42      -27      -34       76    48
column_3                43   -28   -47   -47    19    -6  -47      -43      -30     -106   -32
no_room                 15    71   -13   111    29   226  -13       74      108      122   126
little_room             37    51    59   -14   -56    42   59       50       56      148    90
cell_rank                2    12    11    -5     4     0   11       26       33       27    31
cell_king               28   -20     0    41   -28    65    0      -30      -17        8   -11
cell_gap                14    17    25    14    35    40   25        7        3        0    11
cell_card_fits          -4   -20    16    36   -11     5   16       45       51       45    44
head_fits              -98  -143   -78  -186  -162  -215  -78      -61      -53      -23   -19
cell_pair              -82   -52   -98    55    -7   -65  -98       29       41      105    37
fits_under               0   -44    21   -31   -60     3   21       -6        0      -27   -42
cell_card_fits_tight    21    17    31    -7    14   -38   31      -29      -40       11     4
head_fits_tight         12    -4    60   -13     5   -74   60      -21      -12        2   -19
next_depth              30    13    40    34    40    52   40       46       45       37    67
next_depth_behind        9     4    14    13    23    -8   14        8        5        2    15
second_depth            10    -8     6     8     4     5    6       15       22       19    21
home_spread             -3    -8   -68    -3   -57   -93  -68      -30      -31      -79   -12
colour_spread            2    10     5    57     2    61    5       13      -32       -3    13
cards_left             194    90   191   136    90    82  191       72       86      179    73
cascade               -178  -194  -233  -210  -216  -233 -233     -196     -215     -142  -163
unsafe_home            -39     7   -39    11   -87    48  -39      -25      -49      -65   -45
cost                    77    85    72    66   147   105   48       25       -1       53    73
"""
_HEADER, *_ROWS = map(str.split, _TABLE.splitlines())
SETS = tuple(_HEADER[1:])


@cache
def weights(name: str) -> dict[str, int]:
    column = _HEADER.index(name)
    return {row[0]: int(row[column]) for row in _ROWS}
