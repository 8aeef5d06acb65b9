/* What fitting a model needs of square matrices, which are stored row by row. */
#pragma once

double vector_dot(const double *a, const double *b, int size);

/* In place. The matrix must be positive definite. */
void matrix_invert(double *matrix, int size);

/* Adds the vector's outer product with itself. */
void matrix_add_square(double *matrix, const double *vector, int size);

/* The variance of a weighted sum of a fit's parameters, from the inverse of its curvature and the
 * scatter of each independent part of its gradient. */
double matrix_sandwich(const double *inverse, const double *scatter, const double *contrast,
                       int size);
