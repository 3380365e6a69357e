"""Faults planted in small kernels are reported, and their correct twins are not."""

import random

import numpy as np
import pytest

from tests import gpu

pytestmark = gpu.needs_assembler

RACE, OUTSIDE = "a race in shared memory", "an access outside any allocation"
FILL = 0xCDCDCDCD
WRITE_OWN, READ_OTHERS = "ds_write_b32 v1, v0\n", "v_xor_b32 v2, 256, v1\nds_read_b32 v3, v2\n"
STORE = "global_store_dword v1, v3, s[4:5]\n"
# The waves from thread 64 on leave, or skip a part.
SKIP_IF_LATE = "v_readfirstlane_b32 s20, v0\ns_cmp_ge_u32 s20, 64\ns_cbranch_scc1 1f\n"


def barrier(chip):
    return "s_barrier_signal -1\ns_barrier_wait -1\n" if chip == "gfx1201" else "s_barrier\n"


def run(body, chip="gfx942", words=128, end="s_endpgm", **settings):
    return gpu.launch(gpu.build(chip, body + end), np.zeros(words), 128, **settings)


def titles(outcome):
    return [(kind, title) for kind, title, _ in outcome.reports]


@pytest.mark.parametrize("chip", gpu.CHIPS)
def test_a_missing_barrier(chip):
    clean = run(WRITE_OWN + barrier(chip) + READ_OTHERS + STORE, chip)
    assert not clean.reports and clean.words.tolist() == [n ^ 64 for n in range(128)]
    forward, backward = (run(WRITE_OWN + READ_OTHERS + STORE, chip, reverse=n) for n in (0, 1))
    assert titles(forward) == titles(backward) == [("H", RACE)] and forward.code == 0
    assert "in test, workgroup (0, 0, 0)" in forward.reports[0][2]
    assert "_b32 v1, v0`" in forward.reports[0][2]
    # Whichever wave goes first reads what nothing has written.
    assert forward.words[[0, 64]].tolist() == [FILL, 0]
    assert backward.words[[0, 64]].tolist() == [64, FILL]


SAME_WORD = "v_mov_b32 v2, 0\nv_mov_b32 v4, 7\n"
ATOMIC = SAME_WORD + "ds_add_u32 v2, v4\n"


@pytest.mark.parametrize(
    "body, races",
    [
        (WRITE_OWN + "s_barrier\n" + READ_OTHERS + "ds_write_b32 v1, v3\n", True),
        (WRITE_OWN + "s_barrier\n" + READ_OTHERS + "s_barrier\nds_write_b32 v1, v3\n", False),
        (SAME_WORD + "ds_write_b32 v2, v0\n", True),
        (SAME_WORD + "ds_write_b32 v2, v4\nds_read_b32 v3, v2\n", False),
        (SAME_WORD + SKIP_IF_LATE + "ds_write_b32 v2, v4\n1:\nds_read_u8 v3, v2 offset:3\n", True),
        # Neighbouring bytes belong to different waves.
        ("v_lshrrev_b32 v2, 6, v0\nds_write_b8 v2, v0\nds_read_u8 v3, v2\n", False),
        (ATOMIC + "s_barrier\nds_read_b32 v3, v2\n", False),
        (ATOMIC + "ds_read_b32 v3, v2\n", True),
    ],
)
def test_what_is_a_race(body, races):
    for order in 0, 1:
        assert titles(run(body, reverse=order)) == [("H", RACE)] * races
    assert not run(body, races=0).reports


@pytest.mark.parametrize(
    "body, report",
    [
        ("global_store_dword v1, v0, s[4:5] offset:4\n", ("F", OUTSIDE)),
        ("global_store_dword v1, v0, s[4:5] offset:-4\n", ("F", OUTSIDE)),
        ("global_load_dword v3, v1, s[4:5] offset:4\n", ("F", OUTSIDE)),
        ("s_mov_b64 s[20:21], 0\ns_load_dword s22, s[20:21], 0\n", ("F", OUTSIDE)),
        ("scratch_store_dword off, v0, off offset:64\n", ("F", OUTSIDE)),
        ("ds_write_b32 v1, v0 offset:3588\n", ("H", "an access outside shared memory")),
        (SKIP_IF_LATE + "s_barrier\n1:\n", ("H", "a barrier that not all waves reach")),
        ("s_trap 2\n", ("F", "a trap")),
        ("s_mov_b64 s[20:21], 0\ns_setpc_b64 s[20:21]\n", ("F", "a kernel that runs off its end")),
        ("v_cubeid_f32 v3, v0, v0, v0\n", ("U", "v_cubeid_f32")),
        ("v_mov_b32 v3, src_vccz\n", ("U", "v_mov_b32 src_vccz")),
        ("buffer_load_dword v3, v0, s[4:7], 0 idxen\n", ("U", "buffer_load_dword idxen")),
        ("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1\n", ("U", "a rounding mode")),
        (".long 0xffffffff\n", ("U", "an instruction that its disassembler cannot read")),
    ],
)
def test_other_trouble(body, report):
    outcome = run(body)
    assert titles(outcome) == [report]
    assert outcome.code == {"H": 0, "F": 1, "U": 125}[report[0]]


def test_the_message_of_a_stray_store_says_where():
    [(_, _, message)] = run("global_store_dword v1, v0, s[4:5] offset:4\n").reports
    assert "lane 63 of wave 1 writes 4 bytes at byte 512 of a buffer of 512" in message
    assert "at `global_store_dword v1, v0, s[4:5] offset:4`" in message


def test_a_kernel_with_no_end():
    assert titles(run(STORE, end="")) == [("F", "a kernel that runs off its end")]


def test_what_is_never_reached_is_no_trouble():
    assert not run("s_branch 1f\nv_cubeid_f32 v3, v0, v0, v0\n1:\n").reports


def test_fresh_registers_and_memory_hold_the_pattern():
    for load in "", "ds_read_b32 v3, v1\n", "scratch_load_dword v3, off, off\n":
        assert set(run(load + STORE).words) == {FILL}


# It spins for long enough to be worth threads. Then it adds its number to a hash in memory.
HASH = """
  s_movk_i32 s20, 3000
1:
  s_sub_u32 s20, s20, 1
  s_cbranch_scc0 1b
  s_and_b32 s21, s8, {shared}
  v_lshl_add_u32 v2, s21, 9, v1
  global_load_dword v3, v2, s[4:5]
  v_mad_u32_u24 v3, v3, 31, s8
  global_store_dword v2, v3, s[4:5]
"""


@pytest.mark.parametrize("shared", [255, 3])
@pytest.mark.parametrize("reverse", [0, 1])
def test_threads_cannot_change_the_result(shared, reverse):
    """Even where workgroups overwrite each other's words."""
    wanted = np.zeros((256, 128), "u4")
    for group in range(256)[:: -1 if reverse else 1]:
        wanted[group & shared] = (wanted[group & shared] & 0xFFFFFF) * 31 + group
    code = gpu.build("gfx942", HASH.format(shared=shared) + "s_endpgm")
    outcome = gpu.launch(code, wanted.ravel() * 0, 128, 256, reverse=reverse, threads=4)
    np.testing.assert_array_equal(outcome.words, wanted.ravel())


def test_a_damaged_code_object_is_refused():
    path = gpu.build("gfx942", STORE + "s_endpgm")
    whole = path.read_bytes()
    rng = random.Random(0)
    damaged = [whole[:size] for size in (3, 70, len(whole) // 2)]
    damaged += [
        whole.replace(b"test.kd", b"lost.kd", 1),
        whole[:32] + rng.randbytes(8) + whole[40:],
    ]
    for content in damaged:
        path.write_bytes(content)
        outcome = gpu.launch(path, np.zeros(128), 128)
        assert titles(outcome) == [("F", "a code object that does not load")]


def test_another_chip_is_unsupported():
    path = gpu.build("gfx942", "s_endpgm")
    whole = path.read_bytes()
    path.write_bytes(whole[:48] + b"\x30" + whole[49:])
    assert titles(gpu.launch(path, [0], 64)) == [("U", "this chip")]
