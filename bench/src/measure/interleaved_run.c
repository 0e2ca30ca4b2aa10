#include "measure/interleaved_run.h"

#include "support/clock.h"
#include "worker/net_clock.h"

#include <math.h>

static constexpr int FRAMES_PER_REPETITION = 6;
static constexpr int WARMUP_MS = 30;
static constexpr int MAX_WARMUP_FRAMES = 8;
static constexpr int MIN_PROBES_PER_REPETITION = 3;
static constexpr int MAX_PROBES_PER_REPETITION = 10;
static constexpr int CALIBRATION_BYTES = 1 << 20;

/// The limits that keep a slow row from delaying the run. Rows that are used in speedup ratios get
/// a larger budget.
typedef struct time_budget {
    int frame_ms; ///< The allowance per requested frame. A row that exceeds it skips rounds.
    int min_rounds, min_frames;
} time_budget;

typedef struct interleaved_run {
    bench_session *session;
    bench_run_plan plan;
    int round;
    int round_frame_count;
} interleaved_run;

/// Draws frames starting at `first_unit`, and returns the first unit that was not drawn.
typedef size_t (*repetition_fn)(const interleaved_run *self, bench_case *active_case,
                                size_t first_unit);

static const time_budget *get_time_budget(const interleaved_run *self, const bench_row *row)
{
    static const time_budget primary = {24, 4, 3}, secondary = {6, 2, 2};
    return !bench_row_is_quadproof(row) || !self->plan.detailed ||
                   row->requested.atlas.strategy == QP_STRATEGY_AUTO
               ? &primary
               : &secondary;
}

static void profile_frame(const interleaved_run *self, bench_case *active_case,
                          bench_frame_spec spec)
{
    // The harness renders a scene in a context without a clock, so only the GL phases are timed.
    const bench_phase first_phase =
        self->session->result->data.scene ? BENCH_PHASE_UPLOAD : BENCH_PHASE_LAYOUT;
    if (bench_case_draw_frame(self->session, active_case, BENCH_COMMAND_PROFILE, spec))
        for (bench_phase phase = first_phase; phase < BENCH_PHASE_COUNT; phase++)
            *qh_array_push(&active_case->row->phases[phase]) =
                (bench_sample){.ms = active_case->worker.reply.phase_ms[phase]};
}

// The first frames of a repetition are not timed. The CPU caches hold another worker's data, and
// the GL driver's threads often share a core until they have been busy for a while.
static bool warm_up_repetition(const interleaved_run *self, bench_case *active_case,
                               bench_frame_spec spec)
{
    const double spent_ms = active_case->spent_ms;
    for (int i = 0; i < MAX_WARMUP_FRAMES && active_case->spent_ms < spent_ms + WARMUP_MS; i++) {
        if (!bench_case_draw_frame(self->session, active_case, self->plan.command, spec))
            return false;
        spec.first_unit += spec.unit_count;
    }
    // Only one warmup frame counts against the time budget.
    active_case->spent_ms = spent_ms + active_case->worker.reply.elapsed_ms;
    return true;
}

// If the cost of a frame varies from round to round, no case may skip a round.
static size_t run_timing_repetition(const interleaved_run *self, bench_case *active_case,
                                    size_t first_unit)
{
    const bench_workload *workload = self->session->workload;
    const time_budget *budget = get_time_budget(self, active_case->row);
    const double allowed_ms = budget->frame_ms * FRAMES_PER_REPETITION * (self->round + 1);
    const bool ignores_budget =
        workload->traits.zooms || workload->traits.item_kind == BENCH_ITEM_SCENE;
    if (!ignores_budget && self->round >= budget->min_rounds && active_case->spent_ms > allowed_ms)
        return first_unit;
    bench_samples *samples = self->plan.command == BENCH_COMMAND_SUBMIT_ONLY
                                 ? &active_case->row->submit_only
                                 : &active_case->row->frames;
    bench_frame_spec spec = {first_unit, workload->unit_count,
                             (size_t)self->round * FRAMES_PER_REPETITION};
    if (!warm_up_repetition(self, active_case, spec))
        return first_unit;
    // Every case continues with the same text, regardless of the length of its warmup.
    spec.first_unit += (MAX_WARMUP_FRAMES - 1) * spec.unit_count;
    for (int i = 0; i < self->round_frame_count && (ignores_budget || i < budget->min_frames ||
                                                    active_case->spent_ms < allowed_ms);
         i++) {
        spec.first_unit += spec.unit_count;
        spec.tick++;
        if (!bench_case_draw_frame(self->session, active_case, self->plan.command, spec))
            return spec.first_unit;
        *qh_array_push(samples) = bench_case_get_last_sample(active_case);
    }
    spec.first_unit += spec.unit_count;
    if (self->plan.detailed && bench_row_is_quadproof(active_case->row))
        profile_frame(self, active_case,
                      (bench_frame_spec){spec.first_unit, spec.unit_count,
                                         spec.tick - (size_t)self->round_frame_count / 2});
    return spec.first_unit + spec.unit_count;
}

static size_t clamp_load(const interleaved_run *self, double load)
{
    return (size_t)fmin(fmax(load, 1),
                        (double)(self->session->workload->unit_count * BENCH_MAX_LOAD_FACTOR));
}

// Probing continues for longer while no frame has met the budget, since the capacity is undefined
// until one does. The search uses net times, so that a change in the machine's load since the timed
// frames does not affect it.
static size_t run_probing_repetition(const interleaved_run *self, bench_case *active_case,
                                     size_t first_unit)
{
    const bench_workload *workload = self->session->workload;
    const double spent_ms = active_case->spent_ms,
                 budget_ms = bench_row_get_net_budget_ms(active_case->row);
    if (!active_case->probe_unit_count)
        active_case->probe_unit_count =
            clamp_load(self, (double)workload->unit_count * BENCH_FRAME_BUDGET_MS /
                                 bench_row_get_median_ms(active_case->row));
    bench_samples *probes = &active_case->row->probes;
    for (int i = 0; i < MAX_PROBES_PER_REPETITION; i++) {
        if (i >= MIN_PROBES_PER_REPETITION && bench_estimate_glyph_capacity(probes, budget_ms))
            break;
        if (!bench_case_draw_frame(self->session, active_case, BENCH_COMMAND_DRAW,
                                   (bench_frame_spec){first_unit, active_case->probe_unit_count,
                                                      workload->warmup_frame_count - 1}))
            break;
        *qh_array_push(probes) = (bench_sample){active_case->worker.reply.net_ms,
                                                .glyph_count = active_case->glyph_count};
        first_unit += active_case->probe_unit_count;
        active_case->probe_unit_count = clamp_load(
            self, bench_compute_next_load(probes, budget_ms, active_case->probe_unit_count));
    }
    active_case->spent_ms = spent_ms;
    return first_unit;
}

// The calibration job takes a few milliseconds and is independent of the library's code.
static void time_calibration_job(bench_workload_result *result)
{
    volatile uint8_t *bytes = qh_alloc(CALIBRATION_BYTES, 1);
    bench_net_clock clock = {};
    bench_net_clock_start(&clock);
    const uint64_t start_ns = qh_get_time_ns();
    for (size_t pass = 0; pass < 4; pass++)
        for (size_t i = 0; i < CALIBRATION_BYTES; i++)
            bytes[i] = qh_multiply_unorm8(bytes[i], (uint8_t)i);
    const double ms = qh_compute_elapsed_ms(start_ns, qh_get_time_ns());
    *qh_array_push(&result->calibration) =
        (bench_sample){.ms = ms, .net_ms = bench_net_clock_stop(&clock)};
    free((uint8_t *)bytes);
}

// Every case draws the same text, and each round starts with a different case.
static void run_round(const interleaved_run *self, const bench_cases *cases,
                      repetition_fn run_repetition)
{
    bench_session *session = self->session;
    const size_t first_unit = session->next_unit;
    for (size_t i = 0; i < cases->count; i++) {
        bench_case *active_case = &cases->items[((size_t)self->round + i) % cases->count];
        if (!bench_worker_is_running(&active_case->worker))
            continue;
        if (self->plan.detailed && run_repetition == run_timing_repetition && i % 4 == 0)
            time_calibration_job(session->result);
        const size_t end_unit = run_repetition(self, active_case, first_unit);
        session->next_unit = end_unit > session->next_unit ? end_unit : session->next_unit;
    }
}

// The probing rounds come last, because their large loads would change the contents of the atlases.
void bench_run_interleaved(bench_session *session, const bench_cases *cases, bench_run_plan plan)
{
    interleaved_run self = {.session = session, .plan = plan};
    const int timing_rounds =
        (plan.frame_count + FRAMES_PER_REPETITION - 1) / FRAMES_PER_REPETITION;
    const int probing_rounds = plan.detailed ? 1 + (timing_rounds > 1) + timing_rounds / 10 : 0;
    for (size_t i = 0; i < cases->count; i++)
        cases->items[i].spent_ms = 0;
    for (; self.round < timing_rounds + probing_rounds; self.round++) {
        bench_session_show_progress(session, "round", (size_t)self.round,
                                    (size_t)timing_rounds + (size_t)probing_rounds);
        const int remaining_frames = plan.frame_count - self.round * FRAMES_PER_REPETITION;
        self.round_frame_count =
            remaining_frames < FRAMES_PER_REPETITION ? remaining_frames : FRAMES_PER_REPETITION;
        run_round(&self, cases,
                  self.round < timing_rounds ? run_timing_repetition : run_probing_repetition);
    }
}
