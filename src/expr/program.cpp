#include "expr/program.hpp"

#include <algorithm>
#include <numeric>

namespace ottava {

int64 Program::count() const {
  return std::accumulate(extents.begin(), extents.end(), int64{1}, std::multiplies());
}

void Program::collapse() {
  std::size_t last = 0;
  for (std::size_t d = 1; d < extents.size(); ++d) {
    if (extents[d] == 1) continue;
    const bool continues =
        extents[last] != 1 && std::ranges::all_of(accesses, [&](const Access& access) {
          return access.strides[d] == access.strides[last] * extents[last];
        });
    if (continues) {
      extents[last] *= extents[d];
      continue;
    }
    if (extents[last] != 1) ++last;
    extents[last] = extents[d];
    for (Access& access : accesses) access.strides[last] = access.strides[d];
  }
  extents.resize(last + 1);
  for (Access& access : accesses) access.strides.resize(last + 1);
}

}  // namespace ottava
