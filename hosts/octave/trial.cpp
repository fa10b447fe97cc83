#include "trial.hpp"

#include <octave/oct-rand.h>

#include <algorithm>
#include <iostream>
#include <sstream>

#include "convert.hpp"
#include "features/elementwise/undecided.hpp"
#include "gpu_array.hpp"

namespace ottava::binding {
namespace {

// It is not one of Octave's errors, so that no try in the function catches it.
struct Abandoned {};

bool trying = false;

// This buffers what is written to a stream, until it is known to be wanted.
class BufferedOutput {
 public:
  explicit BufferedOutput(std::ostream& stream)
      : stream_(stream), original_(stream.flush().rdbuf(&buffer_)) {}
  BufferedOutput(const BufferedOutput&) = delete;
  BufferedOutput& operator=(const BufferedOutput&) = delete;
  ~BufferedOutput() { stream_.rdbuf(original_); }

  void release() {
    stream_.rdbuf(original_);
    stream_ << buffer_.view();
  }

 private:
  std::stringbuf buffer_;
  std::ostream& stream_;
  std::streambuf* original_;
};

constexpr std::array distributions{"uniform", "normal", "exponential", "poisson", "gamma"};

// A fault that would be raised later, such as a complex result, must end the trial now.
void raise_late_errors(const octave_value& value) {
  const Array* array = GpuArray::unwrap(value);
  if (array == nullptr) return;
  guarded([&] {
    if (const Array result = decided(*array); result.may_fail()) result.check();
  });
}

}  // namespace

std::optional<octave_value_list> try_on_device(octave::interpreter& interpreter,
                                               const octave_value& function,
                                               const octave_value_list& inputs, int outputs) {
  std::array<uint32NDArray, distributions.size()> states;
  std::ranges::transform(distributions, states.begin(),
                         [](const char* name) { return octave::rand::state(name); });
  BufferedOutput output(octave_stdout);
  BufferedOutput warnings(std::cerr);
  const octave::unwind_protect_var<bool> scope(trying, true);
  try {
    octave_value_list results = interpreter.feval(function, inputs, outputs);
    for (int i = 0; i < results.length(); ++i) raise_late_errors(results(i));
    output.release();
    warnings.release();
    return results;
  } catch (const Abandoned&) {
  } catch (const octave::execution_exception&) {
    interpreter.recover_from_exception();
  }
  // Setting a state would also end the use of a generator that rand('seed', x) has chosen.
  for (std::size_t k = 0; k < states.size(); ++k) {
    const uint32NDArray now = octave::rand::state(distributions[k]);
    if (!std::equal(now.data(), now.data() + now.numel(), states[k].data()))
      octave::rand::state(states[k], distributions[k]);
  }
  return std::nullopt;
}

bool in_trial() { return trying; }

void abandon_trial() {
  if (trying) throw Abandoned();
}

}  // namespace ottava::binding
