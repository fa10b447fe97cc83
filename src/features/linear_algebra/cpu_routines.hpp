#pragma once

#include "core/element_type.hpp"

namespace ottava::cpu {

// BLAS and LAPACK have each routine for single, double, complex single and complex double.
template <class Routine>
Routine* for_type(Type type, Routine* const (&routines)[4]) {
  return routines[static_cast<int>(type) - static_cast<int>(Type::f32)];
}

}  // namespace ottava::cpu
