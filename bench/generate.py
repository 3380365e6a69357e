"""Writes linalg networks of any size, with one real bug in them."""

ELEMENTWISE = "affine_map<(i, j) -> (i, j)>"


def network(layers: int, activation_of_middle_layer: str) -> str:
    """A residual multi-layer perceptron. A layer has five compute ops, one of them in a body."""
    type = "tensor<16x32xf32>"
    lines = [
        f"func.func @network(%x0: {type}, %w: tensor<32x32xf32>) -> {type} {{",
        "  %zero = arith.constant 0.0 : f32",
        f"  %blank = tensor.empty() : {type}",
    ]
    for i in range(layers):
        activation = activation_of_middle_layer if i == layers // 2 else "math.tanh"
        lines += [
            f"  %z{i} = linalg.fill ins(%zero : f32) outs(%blank : {type}) -> {type}",
            f"  %p{i} = linalg.matmul ins(%x{i}, %w : {type}, tensor<32x32xf32>)"
            f" outs(%z{i} : {type}) -> {type}",
            f"  %a{i} = linalg.generic {{indexing_maps = [{ELEMENTWISE}, {ELEMENTWISE}],"
            f' iterator_types = ["parallel", "parallel"]}}'
            f" ins(%p{i} : {type}) outs(%blank : {type}) {{",
            "  ^bb0(%in: f32, %out: f32):",
            f"    %y = {activation} %in : f32",
            "    linalg.yield %y : f32",
            f"  }} -> {type}",
            f"  %x{i + 1} = arith.addf %a{i}, %x{i} : {type}",
        ]
    return "\n".join([*lines, f"  return %x{layers} : {type}", "}", ""])
