// This file gathers the outputs of one kernel, and launches it. Only fusion.cpp uses it.
#pragma once

#include <algorithm>

#include "array/plan.hpp"
#include "core/parallel.hpp"

namespace ottava {

// Up to this many points a launch costs more than its work, so unrelated arrays that are wanted
// together share one.
inline constexpr int64 launch_bound_count = 1 << 17;

inline Faults faults_under(Node& root) {
  Faults faults;
  walk(root, [&](const Node& node) { propagate(*root.device, faults, node.faults); });
  return faults;
}

// These may be computed by the kernel of another node.
struct Companions {
  std::span<const NodePtr> wanted;
  bool generous = false;
};

// A Pass is one launch over `count` points, which may store several nodes and reduce several more.
class Pass {
 public:
  Pass(Device& device, int64 count) : plan(count), device_(device), count_(count) {}

  // These return false if the pass cannot take the node.
  bool store(const NodePtr& node, bool guess = false) {
    return take(stored_, {node, plan.add(node, true), guess});
  }
  bool reduce(const NodePtr& node) {
    if (reduced_.size() >= max_reduced_values) return false;
    // Within a conditional expression, GCC 12 cleans up a half-built aggregate after its scope.
    const int value = plan.add(node->operands[0], false);
    return take(reduced_, {node, value});
  }

  // If some nodes must be stored first, this stores them and returns false. The pass is then stale.
  bool prepare(const NodePtr& root, bool may_store) {
    if (plan.blockers.empty()) keep_reused(0, may_store);
    if (plan.blockers.empty() && plan.too_large()) {
      const Nodes parts = nodes_under(*root, [&](const Node& node) {
        return node.kind != Kind::stored && node.kind != Kind::constant &&
               2 * node.weight <= root->weight;
      });
      if (!parts.empty())
        plan.blockers = {*std::ranges::max_element(parts, {}, [](auto& n) { return n->weight; })};
    }
    return is_ready();
  }

  // This is prepare() for the first input of the pass's host. No node may be added after it.
  bool prepare_host() {
    if (!plan.host) return true;
    const NodePtr& input = plan.host->operands[0];
    if (words() > Hosted::max_program_words) {
      plan.blockers = {plan.host};
    } else if (input->kind != Kind::stored || !input->view.dense()) {
      Plan own(input->count());
      const int value = own.add(input, false);
      own.program.results = {value};
      if (value >= 0 && own.reused.empty() && own.work(value) <= plan.host->host->max_input_work &&
          own.program.parameter_words() <= Hosted::max_input_words) {
        own.finish(profile::nowhere);
        host_input_ = std::move(own.program);
      } else {
        plan.blockers = {input};
      }
    }
    return is_ready();
  }

  // This adds the wanted nodes that are ready, and the variables that are likely to be wanted.
  void add_companions(const Companions& companions) {
    plan.may_have_host = false;
    for (const NodePtr& node : companions.wanted) {
      const bool reduces = node->kind == Kind::reduction;
      if (node->device == &device_.get() && node->kind != Kind::stored &&
          (reduces ? node->operands[0] : node)->count() == count_)
        consider(node, false, true);
    }
    const Nodes offers = offered(device_, count_, companions.generous);
    for (const NodePtr& node : offers) {
      // After x = f(y); x = x + 1, the variable still has its first value, which is about to go.
      if (node == offers[0] && node->kind != Kind::reduction && !is_usually_stored(*node) &&
          !stored_.empty() && std::ranges::count(stored_[0].node->operands, node) > 0)
        continue;
      if (node->kind == Kind::reduction || plan.is_held_outside(node, 1))
        consider(node, true, companions.generous);
    }
  }
  [[nodiscard]] bool has_companions() const { return stored_.size() + reduced_.size() > 1; }

  // `launch` is given the program. The result is the program's own fault, if it can have one.
  template <class Launch>
  Faults run(profile::Site site, Launch launch) {
    Device& device = device_;
    // Once an input has been overwritten, nothing may fail until its readers have been replaced.
    std::optional<Uninterrupted> to_the_end;
    for_each_output([](Output& output) { output.faults = faults_under(*output.node); });
    if (place_outputs()) to_the_end.emplace();
    const profile::Charge charge(plan.finish(site));
    Faults own;
    if (checks_ != 0) {
      if (device.fault_log().full()) device.finish();
      plan.program.fault = device.fault_log().open(own);
      for_each_output([&](Output& output) {
        if (plan.checks(output.instruction) != 0) output.faults.push_back(own[0]);
      });
    }
    launch(std::move(plan.program));
    for_each_output([&](Output& output) {
      if (!output.guess && output.node->kind != Kind::stored) learn(*output.node, true);
      make_stored(*output.node, std::move(*output.view), std::move(output.faults));
      // A variable's old value may be about to be overwritten by the first output. That it then
      // goes unread says nothing about its successors.
      output.node->unread =
          output.guess &&
          (stored_[0].guess || output.node->pattern.back() != stored_[0].node->pattern.back());
    });
    return own;
  }

  void run(profile::Site site) {
    Device& device = device_;
    Views results;
    for (Output& output : reduced_) {
      output.view = device.allocate(output.node->view.type, output.node->view.shape);
      results.push_back(*output.view);
      plan.program.results.push_back(output.instruction);
    }
    run(site, [&](Program program) {
      if (plan.host) {
        Views arrays;
        for (const NodePtr& operand : plan.host->operands) {
          if (operand) arrays.push_back(operand->view);
        }
        if (host_input_) arrays[0].storage = nullptr;
        device.launch(Hosted{std::move(program), std::move(host_input_), std::move(arrays),
                             plan.host->host->run});
      } else if (reduced_.empty()) {
        device.launch(Map{std::move(program)});
      } else {
        const Node& first = *reduced_[0].node;
        device.launch(Reduce{std::move(program), {first.reduction, first.lines, false, results}});
      }
    });
  }

  // A kernel has one record for faults, so each of its outputs needs all of its checks or none.
  bool accepts(int instruction) {
    if (instruction < 0) return false;
    const uint64 checks = plan.checks(instruction);
    if (checks != 0 && checks_ != 0 && checks != checks_) return false;
    checks_ |= checks;
    return true;
  }
  void require(uint64 checks) { checks_ |= checks; }

  Plan plan;

 private:
  struct Output {
    NodePtr node;
    int instruction;
    bool guess = false;
    std::optional<View> view;
    Faults faults;
  };

  template <class Action>
  void for_each_output(Action action) {
    std::ranges::for_each(stored_, action);
    std::ranges::for_each(reduced_, action);
  }

  // This gives each stored output its memory, and returns whether any takes an input's.
  bool place_outputs() {
    if (stored_.empty()) return false;
    std::vector<const Node*> nodes;
    std::vector<int> values = plan.program.results;
    for_each_output([&](const Output& output) { nodes.push_back(output.node.get()); });
    for (const Output& output : stored_) values.push_back(output.instruction);
    std::vector<Plan::Donor> donors = plan.donors(nodes, values);
    const std::size_t offered = donors.size();
    for (Output& output : stored_) {
      const View& own = output.node->view;
      const auto donor = std::ranges::find(donors, size_of(own.type), &Plan::Donor::element_bytes);
      output.view = donor != donors.end() ? View{own.type, own.shape, donor->storage}
                                          : device_.get().allocate(own.type, own.shape);
      if (donor != donors.end()) donors.erase(donor);
      plan.program.stores.push_back({output.instruction, plan.add_target(*output.view)});
    }
    return donors.size() < offered;
  }

  bool is_ready() {
    if (plan.blockers.empty()) return true;
    const Nodes blockers = std::move(plan.blockers);
    *this = {device_, count_};
    evaluate_nodes(blockers);
    return false;
  }

  // Each output will need an access too.
  [[nodiscard]] int64 words() const {
    return plan.program.parameter_words() +
           std::ssize(stored_) * (2 + std::ssize(plan.program.extents));
  }

  bool take(std::vector<Output>& outputs, Output output) {
    if (!accepts(output.instruction)) return false;
    outputs.push_back(std::move(output));
    return true;
  }

  [[nodiscard]] bool has(const NodePtr& node) const {
    return std::ranges::count(stored_, node, &Output::node) +
               std::ranges::count(reduced_, node, &Output::node) >
           0;
  }

  void keep_reused(std::size_t first, bool may_store) {
    for (std::size_t k = first; k < plan.reused.size(); ++k) {
      const Plan::Reuse& reuse = plan.reused[k];
      if (has(reuse.node)) continue;
      if (!plan.is_held_outside(reuse.node, 1 + int{reuse.node == plan.host})) {
        // It is too late to store this variable, but a loop will make another like it.
        if (reuse.node != plan.host) learn(*reuse.node, true);
        continue;
      }
      if (!may_store || !take(stored_, {reuse.node, reuse.instruction}))
        plan.blockers.push_back(reuse.node);
    }
  }

  [[nodiscard]] bool is_sibling(const Node& node) const {
    if (reduced_.empty()) return false;
    const Node& first = *reduced_[0].node;
    return node.reduction == first.reduction && node.view.type == first.view.type &&
           node.lines.inner == first.lines.inner && node.lines.length == first.lines.length;
  }

  void consider(const NodePtr& node, bool guess, bool may_be_unrelated) {
    if (node->kind == Kind::reshape && !node->deferred) {
      if (node->operands[0]->kind == Kind::apply)
        consider(node->operands[0], guess, may_be_unrelated);
      return;
    }
    const bool reduces = node->kind == Kind::reduction;
    if (has(node) || (reduces ? !is_sibling(*node) : node->deferred != nullptr)) return;
    const Plan::Mark mark = plan.mark();
    const auto before = std::tuple(stored_.size(), reduced_.size(), checks_);
    if (reduces ? reduce(node) : store(node, guess)) {
      keep_reused(mark.reused, true);
      if (plan.blockers.empty() && !plan.too_large() &&
          words() <= (plan.host ? Hosted::max_program_words : max_parameter_words) &&
          (plan.shares() || (may_be_unrelated && count_ <= launch_bound_count)))
        return;
    }
    stored_.resize(std::get<0>(before));
    reduced_.resize(std::get<1>(before));
    checks_ = std::get<2>(before);
    plan.undo(mark);
  }

  std::reference_wrapper<Device> device_;
  int64 count_;
  std::vector<Output> stored_;
  std::vector<Output> reduced_;
  uint64 checks_ = 0;
  std::optional<Program> host_input_;
};

}  // namespace ottava
