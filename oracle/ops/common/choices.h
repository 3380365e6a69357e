// oracle/ops/common/choices.h: the legal strings of arguments, for rows and for wh_choice_from.
//
// Kernels go by a string's position, and take the first if the op gives none.
#ifndef WH_ORACLE_OPS_COMMON_CHOICES_H
#define WH_ORACLE_OPS_COMMON_CHOICES_H

#define WH_AUTO_PADS "NOTSET|VALID|SAME_UPPER|SAME_LOWER"
#define WH_BLOCK_ORDERS "DCR|CRD"
#define WH_CASTS "cast_signed|cast_unsigned"
#define WH_COMPARED_TYPES "NOTYPE|FLOAT|SIGNED|UNSIGNED|TOTALORDER"
#define WH_COMPARISONS "EQ|NE|LT|LE|GT|GE"
#define WH_CONVOLUTION_PADDINGS "valid|same"
#define WH_DIVISION_MODES "trunc|floor"
#define WH_FFT_NORMS "backward|ortho|forward"
#define WH_FFT_TYPES "FFT|IFFT|RFFT|IRFFT"
#define WH_FLOAT_PREDICATES "false|oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno|true"
#define WH_GELU_FORMS "none|tanh"
#define WH_GRID_ORDERS "ij|xy"
#define WH_INTEGER_PREDICATES "eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge"
#define WH_LOSS_REDUCTIONS "mean|none|sum"
#define WH_NAN_MODES "PROPAGATE|IGNORE"
#define WH_ONNX_PAD_MODES "constant|reflect|edge|wrap"
#define WH_POWER_ROUNDINGS "up|down|nearest"
#define WH_SHIFT_DIRECTIONS "LEFT|RIGHT"
#define WH_TORCH_PAD_MODES "constant|reflect|replicate|circular"

#endif
