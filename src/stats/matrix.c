#include "stats/matrix.h"

#include <glib.h>
#include <math.h>

/* Gauss-Jordan, which needs no pivoting for a positive definite matrix. */
static void invert(double *matrix, int size)
{
    for (int pivot = 0; pivot < size; pivot++) {
        double *pivot_row = &matrix[pivot * size];
        double scale = 1 / pivot_row[pivot];

        pivot_row[pivot] = 1;
        for (int j = 0; j < size; j++) {
            pivot_row[j] *= scale;
        }
        for (int i = 0; i < size; i++) {
            double *row = &matrix[i * size];
            double factor = row[pivot];

            for (int j = 0; i != pivot && j < size; j++) {
                row[j] = (j == pivot ? 0 : row[j]) - factor * pivot_row[j];
            }
        }
    }
}

double vector_dot(const double *a, const double *b, int size)
{
    double sum = 0;

    for (int i = 0; i < size; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

double matrix_newton_step(double *curvature, const double *gradient, int size, double *step)
{
    double longest = 0;

    invert(curvature, size);
    for (int i = 0; i < size; i++) {
        step[i] = vector_dot(&curvature[i * size], gradient, size);
        longest = fmax(longest, fabs(step[i]));
    }
    return longest;
}

void matrix_add_square(double *matrix, const double *vector, int size)
{
    for (int i = 0; i < size; i++) {
        for (int j = 0; vector[i] != 0 && j < size; j++) {
            matrix[i * size + j] += vector[i] * vector[j];
        }
    }
}

double matrix_sandwich(const double *inverse, const double *scatter, const double *contrast,
                       int size)
{
    g_autofree double *influence = g_new(double, size);
    double variance = 0;

    for (int i = 0; i < size; i++) {
        influence[i] = vector_dot(&inverse[i * size], contrast, size);
    }
    for (int i = 0; i < size; i++) {
        variance += influence[i] * vector_dot(&scatter[i * size], influence, size);
    }
    return variance;
}
