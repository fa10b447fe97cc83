// The vectorised inner loops of convolution by FFT. T is float or double.
#pragma once

#include "math/types.hpp"

namespace ottava::cpu {

// No patch, and so no cell, is taller.
inline constexpr int64 survey_rows = 1024;

template <class T>
struct alignas(64) RowSummaries {
  T next[survey_rows];
  T peak[survey_rows];      // Of the finite magnitudes
  T fraction[survey_rows];  // Nonzero once a value was not whole
  T poison[survey_rows];    // Nonzero once a value was not finite
};

// Takes the first `rows` of `next` into account.
template <class T>
void add_column(RowSummaries<T>& summaries, int64 rows);

template <class T>
void zero_nonfinite(T* values, int64 count);

template <class T>
void multiply(Complex<T>* values, const Complex<T>* factors, int64 count);

}  // namespace ottava::cpu
