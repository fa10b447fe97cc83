// This file declares the CPU's part of accumarray.
#pragma once

#include "device/launch.hpp"

namespace ottava::cpu {

void accumulate(Pool& pool, Reduction reduction, const View& positions, const View& values,
                const View& bins);
// This takes single or double values, and writes every bin.
void sum_into_bins(Pool& pool, const View& positions, const View& values, const View& bins);

}  // namespace ottava::cpu
