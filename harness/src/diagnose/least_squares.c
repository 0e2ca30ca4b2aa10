#include "diagnose/least_squares.h"

#include <string.h>

static constexpr int INPUT_COUNT = QH_LSQ_TERM_COUNT;
static constexpr int TERM_COUNT = 2 * QH_LSQ_TERM_COUNT;

void qh_lsq_add_observation(qh_lsq_system *system, qh_lsq_vector inputs, qh_lsq_vector outputs)
{
    double terms[TERM_COUNT];
    memcpy(terms, inputs.values, sizeof inputs.values);
    memcpy(terms + INPUT_COUNT, outputs.values, sizeof outputs.values);
    for (int i = 0; i < TERM_COUNT; i++)
        for (int j = 0; j < TERM_COUNT; j++)
            system->sums[i][j] += terms[i] * terms[j];
}

static double sum_output_squares(const qh_lsq_system *system)
{
    double sum = 0;
    for (int i = INPUT_COUNT; i < TERM_COUNT; i++)
        sum += system->sums[i][i];
    return sum;
}

// Gauss-Jordan elimination of the inputs leaves the weights in the input rows, and the residual on
// the rest of the diagonal.
qh_lsq_solution qh_lsq_solve_system(qh_lsq_system system, double min_pivot)
{
    qh_lsq_solution solution = {.total = sum_output_squares(&system)};
    for (int pivot = 0; pivot < INPUT_COUNT; pivot++) {
        double *row = system.sums[pivot];
        const double scale = row[pivot] > min_pivot ? 1 / row[pivot] : 0;
        for (int j = 0; j < TERM_COUNT; j++)
            row[j] *= scale;
        for (int i = 0; i < TERM_COUNT; i++) {
            const double factor = i == pivot ? 0 : system.sums[i][pivot];
            for (int j = 0; j < TERM_COUNT; j++)
                system.sums[i][j] -= factor * row[j];
        }
    }
    for (int i = 0; i < INPUT_COUNT; i++)
        solution.weights.values[i] = system.sums[i][INPUT_COUNT];
    solution.residual = sum_output_squares(&system);
    return solution;
}
