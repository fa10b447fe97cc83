#include "replay/compiled.hpp"
// This must come after Octave's configuration.
#include <octave/ov-fcn-handle.h>

#include "convert.hpp"
#include "core/profile.hpp"
#include "core/system.hpp"
#include "device/selection.hpp"
#include "replay/traced_scalar.hpp"
#include "replay/watch.hpp"

namespace ottava::binding {
namespace {

// These bound the memory of the plans, and the time taken to choose one.
constexpr std::size_t most_families = 32;
constexpr std::size_t most_variants = 16;
// Fusion learns what it can from a loop's first few steps.
constexpr int most_setbacks = 4;
// A recording costs more than a plain call, so after this many in a row only a few calls are
// recorded.
constexpr int64 patience = 64;
// A tape runs this many steps in well under a second.
constexpr int64 most_steps_ahead = 1 << 14;

octave::interpreter& the_interpreter() { return *octave::interpreter::the_interpreter(); }

const char* caller_name(const replay::Pace* pace) {
  return pace != nullptr ? "ottava.iterate" : "ottava.compile";
}

// A plan cannot hold a handle or an object that the function has made, since that may hold leaves.
void require_replaceable(const Leaves& results, const Leaves& arguments) {
  for (const octave_value& value : results.others) {
    if (!value.is_string() && value.builtin_type() > btyp_bool &&
        std::ranges::none_of(arguments.others,
                             [&](const octave_value& given) { return given.is_copy_of(value); }))
      Device::abandon_recording(fmt::format("a result of class {}", value.class_name()));
  }
}

}  // namespace

Compiled* Compiled::of(const octave_value& value) {
  if (!value.is_function_handle() || !value.fcn_handle_value()->is_internal()) return nullptr;
  return dynamic_cast<Compiled*>(value.fcn_handle_value()->fcn_val().internal_rep());
}

octave_value_list Compiled::execute(octave::tree_evaluator& /*evaluator*/, int outputs,
                                    const octave_value_list& inputs) {
  return guarded([&] { return run(inputs, outputs, nullptr); });
}

octave_value_list Compiled::run(const octave_value_list& inputs, int outputs, replay::Pace* pace) {
  // A plan has every output, so the function must not learn that this caller ignores one.
  octave::tree_evaluator& evaluator = the_interpreter().get_evaluator();
  const octave::unwind_action restore(
      [&evaluator, list = evaluator.lvalue_list()] { evaluator.set_lvalue_list(list); });
  evaluator.set_lvalue_list(nullptr);

  const int64 left = pace != nullptr ? pace->left() : 0;
  Answer results;
  // Inside a recording the work becomes a part of that one. The debugger needs the real calls.
  if (Device::recording() == nullptr && !evaluator.get_bp_table().have_breakpoints())
    results = answer(inputs, outputs, pace);
  if (!results) results = the_interpreter().feval(function_, inputs, outputs);
  if (pace != nullptr && pace->left() == left) pace->advance(selected_device(), 1);
  return *results;
}

Compiled::Family& Compiled::family_of(const Request& request) {
  if (!sources_.unchanged()) {
    families_.clear();
    sources_ = Sources();
  }
  // Arrays that the function makes go to the selected device.
  const std::array<int64, 2> context{request.outputs, reinterpret_cast<int64>(selected_device())};
  const std::string key =
      request.key + std::string(reinterpret_cast<const char*>(context.data()), sizeof context);
  if (const auto found = families_.find(key); found != families_.end()) return found->second;
  if (families_.size() == most_families) families_.clear();
  const Leaves& given = request.leaves;
  return families_[key] = {given.others, given.scalars, std::vector<bool>(given.scalars.size())};
}

Compiled::Answer Compiled::answer(const octave_value_list& inputs, int outputs,
                                  replay::Pace* pace) {
  std::optional<Request> request;
  try {
    require_original_process();
    request.emplace(Request{inputs, outputs, pace, Leaves(inputs)});
    request->key = request->leaves.key();
  } catch (const Error&) {
    return {};
  } catch (const Unrecorded&) {
    return {};
  }
  Family& family = family_of(*request);
  if (family.plain) return {};
  auto& variants = family.variants;
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    HostScalars scalars = request->leaves.scalars;
    std::vector<Scalar> parameters;
    if (!variant->plan->valid() || !variant->tape.run(scalars, parameters)) continue;
    variants.splice(variants.begin(), variants, variant);
    const profile::Call counted(caller_name(pace));
    bool gave_up = false;
    Answer results;
    if (pace != nullptr && variant->feeds_back) {
      results = repeat(*request, *variant, gave_up);
    } else if (const auto arrays = variant->plan->call(request->leaves.arrays, parameters)) {
      results = with_leaves(variant->results, &*arrays, scalars);
    }
    // What the plan assumed of the data may no longer hold.
    if (gave_up || !results) variants.pop_front();
    misses_ = results ? 0 : misses_ + 1;
    return results;
  }
  if (++misses_ > patience && misses_ % 16 != 0) return {};
  return record(*request, family);
}

Compiled::Answer Compiled::repeat(const Request& request, Variant& variant, bool& gave_up) {
  HostScalars scalars;
  std::vector<Scalar> parameters;
  const auto run_tape = [&](int64 most) {
    scalars = request.leaves.scalars;
    parameters.clear();
    int64 steps = 0;
    for (; steps < most && variant.tape.run(scalars, parameters); ++steps) octave_quit();
    return steps;
  };
  const int64 steps =
      run_tape(smaller(request.pace->left(), steps_ahead_ > 0 ? steps_ahead_ : most_steps_ahead));
  replay::Arrays arrays = request.leaves.arrays;
  const int64 done = variant.plan->repeat(arrays, steps, parameters, *request.pace);
  // A replay that has given up may well do so again, so the tape does not run far ahead of it.
  steps_ahead_ = done < steps ? 1 : smaller(2 * steps_ahead_, most_steps_ahead);
  gave_up = done < steps;
  if (done == 0) return {};
  if (done < steps) run_tape(done);
  return with_leaves(variant.results, &arrays, scalars);
}

Compiled::Answer Compiled::record(const Request& request, Family& family) {
  const HostScalars& scalars = request.leaves.scalars;
  for (std::size_t k = 0; k < scalars.size(); ++k)
    family.varies[k] = family.varies[k] || !same_scalar(scalars[k], family.first[k]);
  const bool would_trace = family.traces && std::ranges::count(family.varies, true) > 0;
  // Whatever goes wrong may be due to the traced scalars, or else to the recording itself.
  for (const bool traces : {true, false}) {
    if (traces && !would_trace) continue;
    try {
      Answer results = record_once(request, family, traces);
      if (results && would_trace && !traces) family.traces = false;
      if (results || !traces) return results;
    } catch (const Unrecorded& verdict) {
      if (verdict.passing && ++family.setbacks <= most_setbacks) return {};
      if (!traces) give_up(request, family, verdict);
    } catch (const octave::execution_exception&) {
      the_interpreter().recover_from_exception();
    } catch (const Error&) {
    }
  }
  return {};
}

Compiled::Answer Compiled::record_once(const Request& request, Family& family, bool traces) {
  const Leaves& given = request.leaves;
  std::optional<Watch> watch(std::in_place, sources_);
  replay::Arrays reached = given.arrays;
  watch->read_value(function_, reached);
  for (const octave_value& value : given.others) watch->read_value(value, reached);
  if (!replay::Recorder::prepare(reached)) return {};

  replay::Recorder recorder(reached.empty() ? current_device() : reached[0].device(), users_place,
                            given.arrays);
  Variant variant;
  replay::Recorder::Outcome outcome;
  HostScalars scalars;
  {
    Tracing tracing(variant.tape, recorder);
    for (std::size_t k = 0; k < given.scalars.size(); ++k)
      scalars.push_back(tracing.add(given.scalars[k], traces && family.varies[k]));
    const replay::Arrays aliases = recorder.take_arguments();
    const octave_value_list results = the_interpreter().feval(
        function_, with_leaves(request.inputs, &aliases, scalars), request.outputs);
    if (watch->caught_error()) {
      if (traces) return {};
      recorder.stop();
      watch.reset();
      count_setback(request, family, "a function that catches an error");
      return {};
    }
    const Leaves leaves(results);
    require_replaceable(leaves, given);
    scalars.clear();
    for (const octave_value& scalar : leaves.scalars) {
      variant.tape.results.push_back(tracing.entry_of(scalar));
      scalars.push_back(untraced(scalar));
    }
    variant.results = with_leaves(results, nullptr, scalars);
    outcome = recorder.finish(leaves.arrays);
  }
  const bool warned = watch->warned();
  watch.reset();

  octave_value_list results = with_leaves(variant.results, &outcome.results, scalars);
  if (warned || !outcome.plan || !recorder.sound()) {
    count_setback(request, family,
                  warned ? "a warning" : "a call that keeps failing or running out of memory");
  } else if (!recorder.could_improve() || ++family.setbacks >= most_setbacks) {
    family.setbacks = 0;
    variant.plan = std::move(outcome.plan);
    variant.feeds_back = Leaves(results).key() == request.key;
    if (family.variants.size() == most_variants) family.variants.pop_back();
    family.variants.push_front(std::move(variant));
  }
  return results;
}

void Compiled::count_setback(const Request& request, Family& family, const char* reason) {
  if (++family.setbacks > most_setbacks) give_up(request, family, {reason});
}

void Compiled::give_up(const Request& request, Family& family, const Unrecorded& verdict) {
  const std::string message = fmt::format("{}: {} cannot be replayed{}", caller_name(request.pace),
                                          verdict.reason, verdict.place);
  if (!verdict.cure.empty()) {
    // Bad arguments go to the host too, whose own error says more.
    if (verdict.cause == Unrecorded::Cause::fallback)
      the_interpreter().feval(function_, request.inputs, request.outputs);
    fail(id::unsupported, "{}; {}", message, verdict.cure);
  }
  family.plain = true;
  if (!std::exchange(warned_, true))
    host().warn("ottava:notReplayed", message + ", so the function runs as it is");
}

}  // namespace ottava::binding
