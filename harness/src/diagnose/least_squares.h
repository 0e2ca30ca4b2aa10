// Linear least squares with four inputs and up to four outputs.
#ifndef QH_DIAGNOSE_LEAST_SQUARES_H
#define QH_DIAGNOSE_LEAST_SQUARES_H

static constexpr int QH_LSQ_TERM_COUNT = 4;

typedef struct qh_lsq_vector {
    double values[QH_LSQ_TERM_COUNT];
} qh_lsq_vector;

/// The normal equations. A zero-initialized system has no observations.
typedef struct qh_lsq_system {
    /// The sums of the pairwise products of all terms, with the inputs before the outputs.
    double sums[2 * QH_LSQ_TERM_COUNT][2 * QH_LSQ_TERM_COUNT];
} qh_lsq_system;

typedef struct qh_lsq_solution {
    qh_lsq_vector weights; ///< The coefficient of each input in the first output.
    double total;          ///< The sum of squares of the outputs.
    double residual;       ///< The part of `total` that the inputs do not explain.
} qh_lsq_solution;

void qh_lsq_add_observation(qh_lsq_system *system, qh_lsq_vector inputs, qh_lsq_vector outputs);

/// An input is dropped if its sum of squares, after the earlier inputs are eliminated, is at most
/// `min_pivot`.
qh_lsq_solution qh_lsq_solve_system(qh_lsq_system system, double min_pivot);

#endif
