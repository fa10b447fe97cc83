// This file adds registration, translation and correlation to the function table.
#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "features/registration/correlation.hpp"
#include "features/registration/registration.hpp"
#include "features/registration/translation.hpp"
#include "functions/options.hpp"
#include "functions/table.hpp"

namespace ottava {
namespace {

// Indices within a page are 32-bit.
constexpr int64 max_pixels = (int64{1} << 30) - 1;
// This is far finer than single precision resolves.
constexpr int64 max_upsample = 1'000'000;

ImageStack stack_argument(const Arguments& in, int i, int rank) {
  const Shape& shape = in.shape(i);
  if (shape.count() == 0) in.reject(i, "one or more images that are not empty");
  if (shape[0] * shape[1] * (rank > 2 ? shape[2] : 1) > max_pixels)
    in.reject(i, "images of fewer than 2^30 pixels");
  const auto* on_device = in.get<Array>(i);
  return on_device != nullptr ? ImageStack(*on_device, rank) : ImageStack(in.host_array(i), rank);
}

bool serves(const ImageStack& stack, const ImageStack& frames) {
  return stack.images(1) == frames.images(1) &&
         (stack.pages() == 1 || stack.pages() == frames.pages());
}

void require_real(const Arguments& in) {
  for (const int i : {0, 1}) {
    if (is_complex(in.type(i))) in.reject(i, "real");
  }
}

bool any_on_device(const Arguments& in) {
  return in.get<Array>(0) != nullptr || in.get<Array>(1) != nullptr;
}

std::array<double, 3> max_shift(const Arguments& in, const Options& options, int rank) {
  std::array<double, 3> limits{INFINITY, INFINITY, INFINITY};
  const int i = options.position("MaxShift");
  if (i < 0) return limits;
  if (in.is_array(i) && !is_complex(in.type(i)) &&
      (in.shape(i).count() == 1 || in.shape(i).count() == rank)) {
    const std::vector<double> given = in.reals(i);
    for (int d = 0; d < rank; ++d) limits[d] = given[d % given.size()];
    if (std::ranges::all_of(limits, [](double limit) { return limit >= 0; })) return limits;
  }
  options.reject("MaxShift", "a number of pixels, or one for each dimension, not below 0");
}

std::optional<ImageStack> mask_option(const Arguments& in, const Options& options,
                                      const ImageStack& frames) {
  const int i = options.position("Mask");
  if (i < 0) return std::nullopt;
  if (in.is_array(i) && in.type(i) == Type::logical && in.shape(i).count() > 0) {
    ImageStack mask = stack_argument(in, i, frames.rank());
    if (serves(mask, frames)) return mask;
  }
  options.reject("Mask",
                 fmt::format("a logical {} array, or one for each frame", frames.images(1).text()));
}

Values register_stack(const Arguments& in) {
  in.check_devices();
  const Options options(in, 2, {"Upsample", "MaxShift", "Method", "Mask", "Dimensions"});
  const auto rank = static_cast<int>(options.integer("Dimensions", 2, 3, 2));
  const ImageStack reference = stack_argument(in, 0, rank);
  const ImageStack frames = stack_argument(in, 1, rank);
  if (!serves(reference, frames))
    in.reject(0, fmt::format("one {} image, or one for each frame", frames.images(1).text()));
  const RegistrationOptions chosen{
      static_cast<imaging::Method>(options.choice("Method", {"auto", "phase", "cross"})),
      static_cast<int32>(options.integer("Upsample", 1, max_upsample, 1)),
      max_shift(in, options, rank), in.outputs() > 1, mask_option(in, options, frames)};
  const Shifts found = register_frames(in.device(), reference, frames, chosen);
  const auto result = [&](const std::vector<double>& values) -> Value {
    const HostArray array =
        allocate_on_host(Type::f64, {frames.pages(), std::ssize(values) / frames.pages()});
    std::ranges::copy(values, static_cast<double*>(array.data));
    return any_on_device(in) ? Value(Array::upload(in.device(), array)) : Value(array);
  };
  return chosen.scored ? Values{result(found.shifts), result(found.scores)}
                       : Values{result(found.shifts)};
}

Values translate_stack(const Arguments& in) {
  in.check_devices();
  const Options options(in, 2, {"Method", "FillValue", "Dimensions"});
  const Shape& given = in.shape(1);
  const auto rank = static_cast<int>(
      options.integer("Dimensions", 2, 3, given[1] == 3 || given.count() == 3 ? 3 : 2));
  const ImageStack frames = stack_argument(in, 0, rank);
  const bool each =
      given == Shape{frames.pages() == 1 ? larger<int64>(given[0], 1) : frames.pages(), rank};
  if (!each && !(given.is_vector() && given.count() == rank)) {
    in.reject(1,
              fmt::format("{}, once or for each of the {} frames",
                          rank == 2 ? "[rows columns]" : "[rows columns planes]", frames.pages()));
  }
  TranslationOptions chosen{in.reals(1), static_cast<TranslationMethod>(options.choice(
                                             "Method", {"fourier", "linear", "cubic"}))};
  if (options.has("FillValue")) chosen.fill = options.real("FillValue", 0);
  const Shape shape = frames.pages() > 1 ? in.shape(0) : frames.images(given.count() / rank);
  if (any_on_device(in)) return {translate(in.device(), frames, chosen).reshaped(shape)};
  HostArray result = translate_to_host(in.device(), frames, chosen);
  result.shape = shape;
  return {result};
}

Values xcorr2(const Arguments& in) {
  const int second = in.size() == 3 || in.is_array(1) ? 1 : 0;
  for (const int i : {0, second}) {
    if (in.shape(i).rank() > 2 || in.shape(i).count() == 0)
      in.reject(i, "a matrix that is not empty");
  }
  const int scale =
      in.size() > second + 1 ? in.choice(second + 1, {"none", "biased", "unbiased", "coeff"}) : 0;
  return {cross_correlation(in.array(0), in.array(second), static_cast<CorrelationScale>(scale))};
}

Values normxcorr2(const Arguments& in) {
  in.check_devices();
  require_real(in);
  for (const int i : {0, 1}) {
    if (in.shape(i).count() == 0) in.reject(i, "an image that is not empty");
  }
  return {normalised_correlation(in.array(0), in.array(1))};
}

Rows registration_rows() {
  return {
      {.name = "ottava.register",
       .kind = Function::Kind::plain,
       .inputs = {2, Function::any},
       .outputs = 2,
       .run = register_stack},
      {.name = "ottava.translate",
       .kind = Function::Kind::plain,
       .inputs = {2, Function::any},
       .run = translate_stack},
      {.name = "xcorr2",
       .kind = Function::Kind::method,
       .inputs = {1, 3},
       .traits = {.copied_by_users = true},
       .forms = "With 'biased', 'unbiased' or 'coeff'",
       .run = xcorr2},
      {.name = "normxcorr2",
       .kind = Function::Kind::method,
       .inputs = {2},
       .traits = {.copied_by_users = true},
       .forms = "A template and an image",
       .run = normxcorr2},
  };
}

const Feature registration_feature("Registration and correlation", registration_rows);

}  // namespace
}  // namespace ottava
