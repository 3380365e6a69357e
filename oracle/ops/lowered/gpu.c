// oracle/ops/lowered/gpu.c: a GPU's threads: who they are, where they wait, and what they exchange.
#include "oracle/eval/threads.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/lowered/launch.h"
#include "oracle/ops/lowered/vector.h"
#include "oracle/ops/program/control.h"

static size_t axis_of(wh_call_t *call) {
  wh_ignore(call, "upper_bound|range");
  return wh_has(call, "dimension") ? wh_choice_from(call, "dimension", "x|y|z")
                                   : call->row->variant.axis;
}

static void give_index(wh_call_t *call, size_t index) {
  wh_ignore(call, "upper_bound|range");
  wh_give(call, wh_integer(call, (int64_t)index));
}

static void thread_id(wh_call_t *call) {
  const int64_t *size = wh_launch_of(call)->workgroup_size;
  size_t axis = axis_of(call), index = wh_thread_index(call);
  for (size_t i = 0; i < axis; i++) index /= (size_t)WH_MAX(size[i], 1);
  give_index(call, index % (size_t)WH_MAX(size[axis], 1));
}

static void block_dim(wh_call_t *call) {
  give_index(call, (size_t)wh_launch_of(call)->workgroup_size[axis_of(call)]);
}

static void lane_id(wh_call_t *call) {
  give_index(call, wh_thread_lane(call));
}

static void subgroup_id(wh_call_t *call) {
  give_index(call, wh_thread_index(call) / wh_thread_subgroup_size(call));
}

// Counts the mask's bits for the lanes below this one, in the half of the wave that the row names.
static void count_lower_lanes(wh_call_t *call) {
  uint64_t lower = ((UINT64_C(1) << wh_thread_lane(call) % 64) - 1) >> 32 * call->row->variant.axis;
  int bits = __builtin_popcount((uint32_t)(lower & (uint64_t)wh_int_needed(call, "#0")));
  wh_give(call, wh_add(call, wh_operand(call, 1), wh_integer(call, bits)));
}

// Before threads are told apart, one does the work of all and waits for none.
static void barrier(wh_call_t *call) {
  wh_ignore(call, "address_spaces|scope");
  if (call->thread) wh_threads_meet(call, WH_WORKGROUP, NULL, NULL);
}

// Each thread brings a list of the tensor before and after its writes.
static wh_datum_t *merge_writes(wh_call_t *call, wh_data_t brought) {
  wh_tensor_t *merged =
      wh_tensor_copy(call, wh_datum_tensor(call, brought.items[0]->items.items[0]));
  if (merged->element->part) wh_unsupported(call, "complex elements");
  for (size_t t = 0; t < brought.count; t++) {
    const wh_tensor_t *before = wh_datum_tensor(call, brought.items[t]->items.items[0]);
    const wh_tensor_t *after = wh_datum_tensor(call, brought.items[t]->items.items[1]);
    if (before->count != merged->count || after->count != merged->count ||
        after->element != merged->element)
      wh_unsupported(call, "a result that is not like its operand");
    for (int64_t i = 0; i < merged->count; i++) {
      if (after->ints[i] != before->ints[i] || wh_doubt_at(after, i) != wh_doubt_at(before, i))
        wh_element_copy(call, merged, i, after, i);
    }
  }
  return wh_datum_of(call, merged);
}

// The operands stand for shared memory, so each result has what any thread has written to one.
static void barrier_region(wh_call_t *call) {
  wh_data_t before = wh_operand_data(call);
  wh_data_t after = wh_run_region(call, wh_region_at(call, 0), before);
  if (!call->thread || before.count != after.count)
    wh_unsupported(call, "a region that does not only write to its operands");
  for (size_t i = 0; i < after.count; i++) {
    wh_datum_t *both =
        wh_datum_list(call, (wh_data_t){(wh_datum_t *[]){before.items[i], after.items[i]}, 2});
    wh_give_datum(call, wh_threads_meet(call, WH_WORKGROUP, both, merge_writes));
  }
}

// Within threads, a tensor would have to carry what the others have written.
static void value_barrier(wh_call_t *call) {
  if (call->thread) wh_unsupported(call, "its use among threads");
  wh_pass_on(call);
}

static wh_data_t of_each_lane(wh_call_t *call, size_t operand) {
  return wh_threads_meet(call, WH_SUBGROUP, wh_operand_datum(call, operand), NULL)->items;
}

static void give_from_lane(wh_call_t *call, wh_data_t lanes, int64_t lane) {
  if (lane >= 0 && (size_t)lane < lanes.count) {
    wh_give_datum(call, lanes.items[lane]);
  } else {
    wh_give(call, wh_undefined(call, wh_result_element(call, 0), wh_static_result_shape(call),
                               "reads a lane that is not there"));
  }
}

static void subgroup_reduce(wh_call_t *call) {
  wh_ignore(call, "uniform");
  wh_data_t lanes = of_each_lane(call, 0);
  uint64_t size = (uint64_t)wh_int_from(call, "cluster_size", (int64_t)lanes.count);
  uint64_t stride = (uint64_t)wh_int_from(call, "cluster_stride", 1), lane = wh_thread_lane(call);
  if (!size || !stride || size > lanes.count || stride > lanes.count ||
      lanes.count % (size * stride))
    wh_unsupported(call, "clusters that do not fill the subgroup");
  uint64_t first = lane / (size * stride) * size * stride + lane % stride;
  wh_tensors_t cluster = {0};
  for (size_t i = 0; i < size; i++) {
    wh_tensor_t *own = wh_datum_tensor(call, lanes.items[first + i * stride]);
    WH_PUSH(call->arena, cluster, wh_unsqueeze(call, own, WH_AXIS(0)));
  }
  wh_give(call, wh_vector_reduce(call, wh_string_from(call, "op", ""), wh_concat(call, cluster, 0),
                                 WH_AXIS(0), NULL, NULL));
}

static void shuffle(wh_call_t *call) {
  wh_data_t lanes = of_each_lane(call, 0);
  int64_t lane = (int64_t)wh_thread_lane(call), offset = (int32_t)wh_int_needed(call, "#1");
  int64_t sources[] = {lane ^ offset, lane + offset, lane - offset, offset};
  int64_t source = sources[wh_choice_from(call, "mode", "xor|down|up|idx")];
  // Compilers count on the hardware, which repeats the pattern beyond the width.
  give_from_lane(call, lanes, source);
  wh_give(call, wh_truth(call, source >= 0 && source < wh_int_needed(call, "#2")));
}

static void read_lane(wh_call_t *call) {
  wh_ignore(call, "broadcast_type");
  give_from_lane(call, of_each_lane(call, 0), wh_int_from(call, "#1", 0));
}

// The first operand is the lane's number times four.
static void backward_permute(wh_call_t *call) {
  wh_data_t lanes = of_each_lane(call, 1);
  give_from_lane(call, lanes, (int64_t)((uint64_t)wh_int_needed(call, "#0") / 4 % lanes.count));
}

// The values of the DPP_CTRL field in AMD's manuals. Below the first are permutations of a quad.
enum { SHL = 0x100, SHR = 0x110, ROR = 0x120, MIRROR = 0x140, HALF_MIRROR, BCAST_15, BCAST_31 };
enum { ROW = 16 };

static int64_t dpp_control(wh_call_t *call) {
  static const int64_t firsts[] = {0, SHL, SHR, ROR, MIRROR, HALF_MIRROR, BCAST_15, BCAST_31};
  if (wh_has(call, "dppCtrl")) return wh_int_needed(call, "dppCtrl");
  size_t kind = wh_choice_from(call, "kind",
                               "quad_perm|row_shl|row_shr|row_ror|row_mirror|row_half_mirror|"
                               "row_bcast_15|row_bcast_31");
  wh_ints_t argument = wh_ints_from(call, "permArgument");
  int64_t control = firsts[kind];
  for (size_t i = 0; control < MIRROR && i < argument.count && i < 4; i++)
    control += (argument.items[i] & (kind ? ROW - 1 : 3)) << 2 * i;
  return control;
}

// Negative if the lane has none.
static int64_t dpp_source(wh_call_t *call, int64_t lane) {
  int64_t control = dpp_control(call), steps = control & (ROW - 1);
  int64_t place = lane % ROW, row = lane - place;
  if (control >= 0 && control < SHL) return lane / 4 * 4 + (control >> 2 * (lane % 4) & 3);
  if (control - steps == SHL) return place + steps < ROW ? lane + steps : -1;
  if (control - steps == SHR) return place >= steps ? lane - steps : -1;
  if (control - steps == ROR) return row + (place + ROW - steps) % ROW;
  if (control == MIRROR) return lane ^ (ROW - 1);
  if (control == HALF_MIRROR) return lane ^ (ROW / 2 - 1);
  if (control == BCAST_15) return row - 1;
  if (control == BCAST_31) return lane >= 32 ? 31 : -1;
  wh_unsupported(call, "the control %d", (int)control);
}

// The operands are what a lane keeps if it is left out, and what it offers.
static void dpp(wh_call_t *call) {
  wh_data_t lanes = of_each_lane(call, 1);
  int64_t lane = (int64_t)wh_thread_lane(call) % 64, source = dpp_source(call, lane);
  bool is_enabled = wh_int_from(call, "row_mask|rowMask", 15) >> lane / ROW &
                    wh_int_from(call, "bank_mask|bankMask", 15) >> lane / 4 % 4 & 1;
  bool reads_zero = wh_int_from(call, "bound_ctrl|boundCtrl", 0);
  wh_tensor_t *old = wh_operand(call, 0);
  if (is_enabled && source >= 0) {
    give_from_lane(call, lanes, source);
  } else {
    wh_give(call, is_enabled && reads_zero ? wh_tensor_new(call, old->element, old->shape) : old);
  }
}

#define ASKS(its_kernel) .kernel = (its_kernel), .traits.asks_thread = true
#define MEETS(its_kernel) .kernel = (its_kernel), .traits.meets_threads = true

// clang-format off
const wh_op_row_t wh_gpu_ops[] = {
    {"gpu.thread_id", ASKS(thread_id)},
    {"rocdl.workitem.id.x", ASKS(thread_id), .variant.axis = 0},
    {"rocdl.workitem.id.y", ASKS(thread_id), .variant.axis = 1},
    {"rocdl.workitem.id.z", ASKS(thread_id), .variant.axis = 2},
    {"gpu.lane_id", ASKS(lane_id)},
    {"gpu.subgroup_id", ASKS(subgroup_id)},
    {"rocdl.mbcnt.lo", ASKS(count_lower_lanes), .variant.axis = 0},
    {"rocdl.mbcnt.hi", ASKS(count_lower_lanes), .variant.axis = 1},
    {"gpu.block_dim", .kernel = block_dim},

    {"gpu.barrier", MEETS(barrier)},
    {"amdgpu.lds_barrier", MEETS(barrier)},
    {"rocdl.barrier", MEETS(barrier)},
    {"rocdl.s.barrier", MEETS(barrier)},
    {"iree_gpu.barrier_region", MEETS(barrier_region), .error_model = WH_COMPOSITE},
    {"iree_gpu.value_barrier", MEETS(value_barrier)},

    {"gpu.subgroup_reduce", MEETS(subgroup_reduce), .error_model = WH_COMPOSITE},
    {"gpu.shuffle", MEETS(shuffle)},
    {"gpu.subgroup_broadcast", MEETS(read_lane)},
    {"rocdl.readlane", MEETS(read_lane)},
    {"rocdl.readfirstlane", MEETS(read_lane)},
    {"rocdl.ds_bpermute", MEETS(backward_permute)},
    {"amdgpu.dpp", MEETS(dpp)},
    {"rocdl.update.dpp", MEETS(dpp)},

    // Here every access is done by the time that the next op runs.
    {"llvm.fence", .kernel = wh_define},
    {"rocdl.s.waitcnt", .kernel = wh_define},
    {"rocdl.s.setprio", .kernel = wh_define},
    {"rocdl.sched.barrier", .kernel = wh_define},
    {"amdgpu.sched_barrier", .kernel = wh_define},
    {0},
};
// clang-format on
