// oracle/compare/judgement.c: makes judgements, and withholds them.
#include "oracle/compare/judgement.h"

wh_judgement_t wh_judgement_of(wh_arena_t *arena, wh_results_t right, wh_arrays_t got) {
  wh_judgement_t judgement = {.right = right, .difference = wh_compare(arena, right, got)};
  if (judgement.difference.is_wrong) {
    judgement.finding = wh_finding_make(arena, WH_CLASS_MISMATCH, NULL,
                                        wh_difference_describe(arena, &judgement.difference, NULL));
    return judgement;
  }
  judgement.agreement = wh_agreement_measure(right, got);
  judgement.finding =
      wh_finding_make(arena, WH_CLASS_PASS, NULL,
                      got.count ? "it agrees with the reference" : "it runs, and gives no result");
  return judgement;
}

void wh_judgement_withhold_if_blunt(wh_arena_t *arena, wh_judgement_t *judgement) {
  if (judgement->finding.class != WH_CLASS_PASS || !judgement->agreement.is_blunt) return;
  judgement->is_blunt = true;
  const char *why =
      judgement->agreement.has_overflowed
          ? "an overflow or a pole on the way may be the cause"
          : "rounding or a tie allows it so much that a wrong answer would look the same";
  judgement->finding =
      wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, NULL,
                      wh_string_format(arena, "result %zu is far from the reference, but %s",
                                       judgement->agreement.blunt_result, why));
}

void wh_judgement_withhold(wh_arena_t *arena, wh_judgement_t *judgement, const char *why) {
  judgement->finding =
      wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, NULL,
                      wh_string_format(arena, "%s; %s", judgement->finding.message, why));
}

wh_status_t wh_judgement_excuse_device(wh_arena_t *arena, const wh_inquiry_t *exhibit,
                                       wh_judgement_t *judgement, wh_error_t *err) {
  bool is_distrusted = false;
  if (judgement->finding.class == WH_CLASS_MISMATCH && !judgement->stage.phase)
    WH_TRY(wh_device_runner_distrusts(arena, &exhibit->device_runner, exhibit->reference.module,
                                      &is_distrusted, err));
  if (is_distrusted)
    wh_judgement_withhold(
        arena, judgement,
        "but Mesa's software Vulkan gets such ops wrong through no fault of IREE's");
  return WH_OK;
}

wh_set_standing_t wh_judgement_standing(const wh_judgement_t *judgement) {
  wh_class_t class = judgement->finding.class;
  if (class == WH_CLASS_MISMATCH ? judgement->needs_non_finite
                                 : class == WH_CLASS_RUNTIME_ERROR && judgement->is_only_hazard)
    return WH_SET_FAILS_MILDLY;
  if (wh_finding_blames_machine(&judgement->finding) || wh_class_is_failure(class) ||
      judgement->is_cut_short || class == WH_CLASS_NO_DEVICE || class == WH_CLASS_UNSUPPORTED)
    return WH_SET_ENDS_IT;
  if (class == WH_CLASS_UNDEFINED || class == WH_CLASS_REJECTED) return WH_SET_SAYS_NOTHING;
  return class == WH_CLASS_PASS ? WH_SET_PASSES
         : judgement->is_blunt  ? WH_SET_CANNOT_TELL
                                : WH_SET_RAISES_DOUBT;
}
