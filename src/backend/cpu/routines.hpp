// The CPU's side of Backend's calls, which backend.hpp describes.
#pragma once

#include "backend/backend.hpp"
#include "backend/cpu/fft_plans.hpp"

namespace ottava::cpu {

// map.cpp
void map(const Program& program);
void transpose(const Transposition& job, const View& from, const View& to);

// combine.cpp
void combine(const Program& program, const Combination& job);
void accumulate(Pool& pool, Combine combine, const View& positions, const View& values,
                const View& bins);

// order.cpp
void find(const View& flags, int64* positions);
Sorted sort(Backend& device, const View& keys, const std::optional<View>& payload, int bits);

// signal.cpp
void transform(Pool& pool, FftPlans& plans, const Transform& job);
void expand_spectrum(const SpectrumShape& shape, const View& half, const View& whole);
bool conjugate_symmetric(const SpectrumShape& shape, const View& whole);
void filter(Type type, const RecursiveFilter& job);

// matrix_product.cpp
void multiply(const MatrixProduct& job);

}  // namespace ottava::cpu
