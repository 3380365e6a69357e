// RUN: iree-opt %s
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.match.operation_name %root ["no.such_op"] : !transform.any_op
    transform.yield
  }
}
