"""The dynamic sizes of generated inputs: which are drawn, what they obey, and `--sizes`."""

import json

import pytest

from tests import modules, planted

CPU = ["--", *modules.CPU]
NEWEST = ["--iree", modules.NEWEST]
SUM = """func.func @main(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = arith.addf %a, %b : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}"""
# Subtracts where it should add, but only in the partial tile after a whole one of 64.
TAIL_FAULT = r'''def edit(text):
    return re.sub(
        r"(%\w+) = arith.addf (%\w+), (%\w+) : f32",
        r"""%at = linalg.index 0 : index
        %tile = arith.constant 64 : index
        %late = arith.cmpi uge, %at, %tile : index
        %right = arith.addf \2, \3 : f32
        %wrong = arith.subf \2, \3 : f32
        \1 = arith.select %late, %wrong, %right : f32""",
        text,
    )'''
MAPPED_SUM = """#same = affine_map<(d0) -> (d0)>
func.func @main(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}"""


def numbers(sizes):
    return [int(size) for size in sizes.split(",")]


@pytest.fixture
def drawn(whittle, write):
    """The sizes of the first set of inputs."""

    def call(text, *words):
        result = whittle("eval", write("m.mlir", text), "--json", "--seed=0", *words, *NEWEST)
        assert result.returncode == 0, result.stdout
        return numbers(json.loads(result.stdout)["sizes"][0])

    return call


def torch(arguments, result, *lines, depth=0):
    """Shapes stand in brackets. The last line's result is `%r`, and `depth` ops follow it."""
    last = "%r"
    for i in range(depth):
        lines = (*lines, f"%n{i} = torch.aten.neg {last} : {result} -> {result}")
        last = f"%n{i}"
    body = "\n".join([*lines, f"return {last} : {result}"])
    text = f"""func.func @main({arguments}) -> {result} {{
      %none = torch.constant.none
      %no = torch.constant.bool false
      %0 = torch.constant.int 0
      %1 = torch.constant.int 1
      %2 = torch.constant.int 2
      %4 = torch.constant.int 4
      %any = torch.constant.int -1
      {body}
    }}"""
    return text.replace("[[", "!torch.vtensor<[").replace("]]", "],f32>")


def ints(name, *items):
    types = ", ".join(["!torch.int"] * len(items))
    return f"{name} = torch.prim.ListConstruct {', '.join(items)} : ({types}) -> !torch.list<int>"


LIST = "!torch.list<int>"
FIXED = {
    "a sum before a weight": (
        torch(
            "%a: [[1,?]]",
            "[[1]]",
            ints("%axes", "%0"),
            "%s = torch.aten.sum.dim_IntList %a, %axes, %no, %none"
            f" : [[1,?]], {LIST}, !torch.bool, !torch.none -> [[5]]",
            "%w = torch.vtensor.literal(dense_resource<w> : tensor<1x5xf32>) : [[1,5]]",
            "%r = torch.aten.linear %s, %w, %none : [[5]], [[1,5]], !torch.none -> [[1]]",
        ),
        lambda sizes: sizes == [5],
    ),
    "a transpose": (
        torch(
            "%a: [[?,?]]",
            "[[11,300]]",
            "%e = torch.aten.exp %a : [[?,?]] -> [[?,?]]",
            "%r = torch.aten.t %e : [[?,?]] -> [[11,300]]",
        ),
        lambda sizes: sizes == [300, 11],
    ),
    "a concatenation": (
        torch(
            "%a: [[?]], %b: [[?]]",
            "[[23]]",
            "%l = torch.prim.ListConstruct %a, %b : ([[?]], [[?]]) -> !torch.list<vtensor>",
            "%r = torch.aten.cat %l, %0 : !torch.list<vtensor>, !torch.int -> [[23]]",
        ),
        lambda sizes: sum(sizes) == 23,
    ),
    "a reshape": (
        torch(
            "%a: [[?,?]]",
            "[[77]]",
            ints("%shape", "%any"),
            f"%r = torch.aten.view %a, %shape : [[?,?]], {LIST} -> [[77]]",
        ),
        lambda sizes: sizes[0] * sizes[1] == 77,
    ),
    "a strided window": (
        torch(
            "%a: [[1,1,?,?]]",
            "[[1,1,13,9]]",
            ints("%twos", "%2", "%2"),
            ints("%zeros", "%0", "%0"),
            ints("%ones", "%1", "%1"),
            "%r = torch.aten.max_pool2d %a, %twos, %twos, %zeros, %ones, %no"
            f" : [[1,1,?,?]], {LIST}, {LIST}, {LIST}, {LIST}, !torch.bool -> [[1,1,13,9]]",
        ),
        lambda sizes: [size // 2 for size in sizes] == [13, 9],
    ),
    "a cast": (
        """func.func @main(%a: tensor<?x?xf32>) -> tensor<9x?xf32> {
          %0 = math.exp %a : tensor<?x?xf32>
          %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<9x?xf32>
          return %1 : tensor<9x?xf32>
        }""",
        lambda sizes: sizes[0] == 9,
    ),
    "an assumption": (
        """func.func @main(%a: tensor<?xf32>) -> (tensor<?xf32>, index) {
          %zero = arith.constant 0 : index
          %size = tensor.dim %a, %zero : tensor<?xf32>
          %0 = util.assume.int %size<umin = 20, umax = 50, udiv = 16> : index
          return %a, %0 : tensor<?xf32>, index
        }""",
        lambda sizes: sizes[0] in (32, 48),
    ),
}


@pytest.mark.parametrize("name", FIXED)
def test_sizes_obey_the_modules_static_types(drawn, name):
    text, holds = FIXED[name]
    assert holds(drawn(text))


def test_a_deep_module_gets_odd_sizes_beyond_a_tile(drawn):
    deep = torch("%r: [[?,?,8]]", "[[?,?,8]]", depth=80)
    assert all(size > 32 and size % 2 for size in drawn(deep))
    wide = torch("%r: [[?,?,2048]]", "[[?,?,2048]]", depth=80)
    batch, length = drawn(wide)
    assert batch < 8 and length > 32 and length % 2


def test_sizes_shrink_to_fit_a_table_of_positions(drawn):
    text = torch(
        "%a: [[?,8]]",
        "[[?,8]]",
        "%n = torch.aten.size.int %a, %0 : [[?,8]], !torch.int -> !torch.int",
        "%at = torch.aten.arange %n, %4, %none, %none, %none"
        " : !torch.int, !torch.int, !torch.none, !torch.none, !torch.none"
        " -> !torch.vtensor<[?],si64>",
        "%table = torch.vtensor.literal(dense<1.0> : tensor<32x8xf32>) : [[32,8]]",
        "%r = torch.aten.embedding %table, %at, %any, %no, %no"
        " : [[32,8]], !torch.vtensor<[?],si64>, !torch.int, !torch.bool, !torch.bool -> [[?,8]]",
        depth=80,
    )
    assert 16 < drawn(text)[0] <= 32


def test_sizes_keep_the_ranges_that_an_export_promises(drawn):
    text = torch(
        "%r: [[?,?]]",
        "[[?,?]]",
        '%s0 = torch.symbolic_int "s0" {min_val = 2, max_val = 16} : !torch.int',
        '%s1 = torch.symbolic_int "s1" {min_val = 1, max_val = 6} : !torch.int',
        "torch.bind_symbolic_shape %r, [%s0, %s1], affine_map<()[s0, s1] -> (s0, s1 * 8)>"
        " : [[?,?]]",
        depth=80,
    )
    assert drawn(text) == [15, 48]


@pytest.mark.slow
def test_a_fault_beyond_the_first_tile_is_found_and_reduced(
    whittle, check, reduce, write, tmp_path
):
    write("m.mlir", MAPPED_SUM)
    tried = check("m.mlir", "--run", *NEWEST, *CPU, code=0)["sizes"]
    assert min(map(numbers, tried))[0] < 8 and max(map(numbers, tried))[0] > 64

    faulty = ["--iree", planted.toolchain(tmp_path / "faulty", TAIL_FAULT), *CPU]
    [sizes] = check("m.mlir", "--run", *faulty)["sizes"]
    assert numbers(sizes)[0] % 2
    assert f"sizes     {sizes}\n" in whittle("check", "m.mlir", "--sizes", sizes, *faulty).stdout
    check("m.mlir", "--sizes=64", *faulty, code=0)
    reduce("m.mlir", "--sizes=65", "--passes=data", "--no-explain", *faulty)
    assert check("out.mlir", *faulty)["inputs"][0].startswith("65xf32")


def test_the_user_chooses_sizes(whittle, check, drawn, write):
    assert drawn(SUM, "--sizes=9") == [9, 9, 9, 9]
    assert drawn(SUM, "--sizes=2,9") == [2, 9, 2, 9]
    assert drawn(SUM, "--input=6x7xf32=1") == [6, 7]
    assert drawn(f"// sizes: 4,11\n{SUM}") == [4, 11, 4, 11]
    assert drawn(f"// sizes: 4,11\n{SUM}", "--sizes=3") == [3, 3, 3, 3]
    # The header's line asks for a run.
    assert check("m.mlir", *NEWEST, code=0)["sizes"] == ["4,11,4,11"]
    compared = whittle("diff", "m.mlir", "m.mlir", "--json", "--sizes=5,1", *NEWEST, code=0)
    assert json.loads(compared.stdout)["sizes"] == ["5,1,5,1"]
    assert check("m.mlir", "--sizes=2,3,4,5", *NEWEST, code=125)["class"] == "rejected"


@pytest.mark.parametrize("sizes", ["0", "-1", "2,", "2x3", "", "1,2,3,4,5", "9" * 30])
def test_bad_sizes_are_refused(whittle, write, sizes):
    result = whittle("eval", write("m.mlir", SUM), f"--sizes={sizes}", *NEWEST, code=2)
    assert "sizes" in result.stderr
