// RUN: not --crash iree-compile %s -o out --iree-opt-import-parameters=m=w.irpa \
// RUN:   --pass-pipeline='builtin.module(cse{a=1.5})' --iree-opt-level O2 2>&1 | FileCheck %s
// whittle-case: 1
// see https://example.org

// input: 2xf32=1 2
module {}
