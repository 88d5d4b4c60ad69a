"""The weights of FreeCell's estimate, a set to a column. benches/tuning/freecell.py writes them.

cardcore/search/freecell_estimate.pxd explains the terms; `cost` weighs each move made so far.
"""

from functools import cache

_TABLE = """\
term                 win-1 win-2 win-3 win-4 win-5 win-6 gold-1 gold-2 shortest few-safe few-gold score
card                  -121   -33  -100  -144  -146   -95    -56    -56      -48      -48      -11   -11
head                   164   176   141   119   248   168    115    115       96       96       81    81
head_on_lower          -30    23    33    79  -107   111    -13    -13       17       17       -1    -1
second_head             26   -34    34     7    21    68     35     35       36       36       17    17
third_head               6     3    48   112    88   158     67     67       24       24      -12   -12
king_head                5    31   -20    10    75    22      5      5       12       12       12    12
height_2               -17   -31    16    30    31   -23      2      2       13       13      -24   -24
height_3                 3    18    54   -57   -78   -85     70     70        2        2       80    80
height_4                 4   -29    34    47   148    -9     65     65      -13      -13       15    15
height_6               -33    46   -27     9   -57   -90     -8     -8       -3       -3      -34   -34
base                   133   141   117   132   234    65    172    172       56       56       60    60
base_rank               15    12    18    21    24    -7      9      9        4        4        6     6
blocking_head           -4    41    32    70    56   101    -67    -67       91       91       56    56
blocking_head_gap        2     5    14     4    -8    19      6      6       32       32       33    33
blocking_head_low        1    -6    -6    -2    20   -19     10     10       -4       -4        4     4
blocking_tail           12     0    45    16    22     7     63     63       -5       -5       31    31
blocking_tail_gap        2     1     7    -2    18     2      6      6        8        8        5     5
lower_under             -1   -17   -17   -29   -32   -25      7      7      -15      -15       -8    -8
own_suit_block          -6    17   -14    20   -53   -29    -52    -52       54       54       -7    -7
own_suit_card           -3    20   -19    60    49    73     60     60        6        6       60    60
over_parent             32    41    -2   126     9    11     20     20      -33      -33        3     3
over_both_parents      -20    35    50   -15   -12   -63    -68    -68      -25      -25       78    78
cell_1                 132   146   157   173   100     2    131    131       28       28       57    57
cell_2                 104    44   189   204   195    30     50     50      -61      -61      -68   -68
cell_3                  34    96   116   202   110   -22     41     41      -14      -14       -4    -4
cell_4                  40    77    42    98    53    74     43     43       -1       -1        1     1
column_1               104   222   215   207   133   204    115    115      117      117      100   100
column_2                37    90   185   145   159    57    -42    -42      -27      -27       48    48
column_3                43   -28   -47    -6    19    30    -47    -47      -43      -43      -32   -32
no_room                 15    71   111   226    29    98    -13    -13       74       74      126   126
little_room             37    51   -14    42   -56    47     59     59       50       50       90    90
cell_rank                2    12    -5     0     4    28     11     11       26       26       31    31
cell_king               28   -20    41    65   -28  -142      0      0      -30      -30      -11   -11
cell_gap                14    17    14    40    35    -3     25     25        7        7       11    11
cell_card_fits          -4   -20    36     5   -11    37     16     16       45       45       44    44
head_fits              -98  -143  -186  -215  -162  -225    -78    -78      -61      -61      -19   -19
cell_pair              -82   -52    55   -65    -7    10    -98    -98       29       29       37    37
fits_under              -1   -44   -31     3   -60    11     21     21       -6       -6      -42   -42
cell_card_fits_tight    21    17    -7   -38    14    94     31     31      -29      -29        4     4
head_fits_tight         12    -4   -13   -74     5    35     60     60      -21      -21      -19   -19
next_depth              30    13    34    52    40    34     40     40       46       46       67    67
next_depth_behind        9     4    13    -8    23    -3     14     14        8        8       15    15
second_depth            10    -8     8     5     4    11      6      6       15       15       21    21
home_spread             -3    -8    -3   -93   -57   -54    -68    -68      -30      -30      -12   -12
colour_spread            2    10    57    61     2    86      5      5       13       13       13    13
cards_left             194    90   136    82    90    39    191    191       72       72       73    73
cascade               -178  -194  -210  -233  -216  -189   -233   -233     -196     -196     -163  -163
unsafe_home            -39     7    11    48   -87     1    -39    -39      -25      -25      -45   -45
cost                    77    85    66   105   147  -132     48     48       25       25       73    73
"""
_HEADER, *_ROWS = map(str.split, _TABLE.splitlines())
SETS = tuple(_HEADER[1:])


@cache
def weights(name: str) -> dict[str, int]:
    column = _HEADER.index(name)
    return {row[0]: int(row[column]) for row in _ROWS}
