/* What fitting a model needs of square matrices, which are stored row by row. */
#pragma once

double vector_dot(const double *a, const double *b, int size);

/* Sets the step that Newton's method takes, and returns the size of its largest part. The curvature
 * must be positive definite, and is left inverted. */
double matrix_newton_step(double *curvature, const double *gradient, int size, double *step);

/* Adds the vector's outer product with itself. */
void matrix_add_square(double *matrix, const double *vector, int size);

/* The variance of a weighted sum of a fit's parameters, from the inverse of its curvature and the
 * scatter of each independent part of its gradient. */
double matrix_sandwich(const double *inverse, const double *scatter, const double *contrast,
                       int size);
