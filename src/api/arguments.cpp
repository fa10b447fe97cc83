#include "api/arguments.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "ops/devices.hpp"

namespace ottava {

constexpr std::string_view an_array = "a full numeric or logical array";

Backend& Arguments::device() const {
  for (const Value& value : values_) {
    if (const auto* array = std::get_if<Array>(&value)) return array->device();
  }
  return current_device();
}

const Shape& Arguments::shape(int i) const {
  if (const auto* on_device = get<Array>(i)) return on_device->shape();
  if (const auto* on_host = get<HostArray>(i)) return on_host->shape;
  reject(i, an_array);
}

Type Arguments::type(int i) const {
  if (const auto* on_device = get<Array>(i)) return on_device->type();
  if (const auto* on_host = get<HostArray>(i)) return on_host->type;
  reject(i, an_array);
}

Array Arguments::array(int i) const {
  if (const auto* on_device = get<Array>(i)) return *on_device;
  const HostArray on_host = host_array(i);
  return Array::upload(device(), on_host);
}

HostArray Arguments::host_array(int i) const {
  if (const auto* on_device = get<Array>(i)) return on_device->gather();
  if (const auto* on_host = get<HostArray>(i)) return *on_host;
  reject(i, an_array);
}

double Arguments::real(int i) const {
  if ((get<Array>(i) == nullptr && get<HostArray>(i) == nullptr) || shape(i).count() != 1 ||
      is_complex(type(i))) {
    reject(i, "a real scalar");
  }
  const HostArray scalar = host_array(i);
  return visit_type(scalar.type, [&]<class T>(T) {
    return to_inexact<double>(*static_cast<const T*>(scalar.data));
  });
}

int64 Arguments::integer(int i) const {
  const double value = real(i);
  if (value != std::trunc(value) || !(std::abs(value) <= 0x1p62)) reject(i, "a whole number");
  return static_cast<int64>(value);
}

const std::string& Arguments::text(int i) const {
  if (const auto* text = get<std::string>(i)) return *text;
  reject(i, "text");
}

int Arguments::choice(int i, std::initializer_list<std::string_view> options) const {
  const auto* given = get<std::string>(i);
  std::string expected;
  int position = 0;
  for (const std::string_view option : options) {
    if (given != nullptr && lower_case(*given) == option) return position;
    ++position;
    expected += fmt::format("{}'{}'",
                            position == 1                     ? ""
                            : position == std::ssize(options) ? " or "
                                                              : ", ",
                            option);
  }
  reject(i, expected);
}

void Arguments::reject(int i, std::string_view expected) const {
  fail(id::bad_argument, "argument {} must be {}, got {}", i + 1, expected,
       i < size() ? describe(values_[i]) : "nothing");
}

}  // namespace ottava
