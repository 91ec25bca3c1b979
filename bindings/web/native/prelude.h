// Starts each unit of the core. Built for size, it would call a function for each sum of two vectors.
#include "math/scalar.h"

#define inline inline __attribute__((always_inline))
#include "math/vec.h"
#undef inline
