// oracle/eval/kernel.h: the headers that an op's kernel needs.
#ifndef WH_ORACLE_EVAL_KERNEL_H
#define WH_ORACLE_EVAL_KERNEL_H

#include <math.h>

#include "oracle/eval/arithmetic.h"
#include "oracle/eval/call.h"
#include "oracle/eval/movement.h"

#endif
