// Sorts through the CUB module, which is loaded on first use.
#pragma once

#include "backend/backend.hpp"
#include "backend/cuda/context.hpp"

namespace ottava::cuda {

Sorted sort(Backend& device, Context& context, const View& keys, const std::optional<View>& payload,
            int bits);

}  // namespace ottava::cuda
