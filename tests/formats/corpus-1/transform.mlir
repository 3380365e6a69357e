// RUN: iree-compile %s --iree-hal-target-backends=vmvx --iree-preprocessing-transform-spec-filename=spec.mlir
// iree: 3.14.0
// whittle-case: 1
// class: compile-error
// signature: compile-error: wrong operation name
// expect: wrong operation name
// whittle-corpus: 1
// source: a transform that fails on purpose
// releases: 3.14.0=same
module {
}
