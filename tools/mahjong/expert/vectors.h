/* Eight floats at a time, in functions that are compiled for AVX2 as well. */
#pragma once

#if defined __x86_64__ && defined __linux__ && !defined __AVX2__
#define CLONED [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define CLONED
#endif
#define INLINED [[gnu::always_inline]] static inline

enum { LANES = 8 };
typedef float Floats [[gnu::vector_size(LANES * sizeof(float))]];
