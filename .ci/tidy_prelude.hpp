// Read first by clang-tidy. Octave 7's headers copy a vector of an incomplete type, which clang
// rejects while vector's members are constexpr.
// NOLINTBEGIN(bugprone-reserved-identifier)
#include <memory>
#pragma push_macro("_GLIBCXX20_CONSTEXPR")
#undef _GLIBCXX20_CONSTEXPR
#define _GLIBCXX20_CONSTEXPR
#define __fill_a1 __fill_a1_for_bits  // Already declared constexpr
#include <vector>
#undef __fill_a1
#pragma pop_macro("_GLIBCXX20_CONSTEXPR")
// NOLINTEND(bugprone-reserved-identifier)
