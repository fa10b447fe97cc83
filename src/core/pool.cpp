#include "core/pool.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "core/counters.hpp"
#include "core/error.hpp"
#include "core/system.hpp"

namespace ottava {
namespace {

// Sixteen sizes to each doubling: blocks are often reusable, and waste at most 6%.
int64 block_size(int64 bytes) {
  constexpr int64 smallest = 256;
  const auto power = static_cast<int64>(std::bit_floor(static_cast<uint64>(bytes)));
  return round_up(std::max(bytes, smallest), std::max(power / 16, smallest));
}

int64 memory_limit() {
  constexpr int64 unlimited = int64{1} << 62;
  const auto text = environment("OTTAVA_MEMORY_LIMIT");
  if (!text) return unlimited;
  double bytes = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, bytes).ptr != end || !(bytes >= 1)) {
    fail(id::bad_argument, "OTTAVA_MEMORY_LIMIT must be a number of bytes such as 2e9, got '{}'",
         *text);
  }
  return static_cast<int64>(std::min(bytes, static_cast<double>(unlimited)));
}

}  // namespace

Pool::Pool(MemorySource& source, std::string device_name, Policy policy)
    : source_(source),
      device_name_(std::move(device_name)),
      policy_(policy),
      limit_(memory_limit()) {}

StoragePtr Pool::allocate(int64 bytes) {
  const int64 size = block_size(bytes);
  void* block = nullptr;
  if (const auto found = free_blocks_.find(size);
      found != free_blocks_.end() && !found->second.empty()) {
    block = found->second.back();
    found->second.pop_back();
    cached_ -= size;
    counters.bytes_cached -= size;
  } else {
    trim(policy_.cache_bytes);
    claim(bytes, [&] {
      if (held_ + cached_ + size <= limit_) block = source_.obtain(size);
      return block != nullptr;
    });
  }
  held_ += size;
  return std::make_shared<Storage>(*this, block, bytes, nullptr);
}

StoragePtr Pool::borrow(void* data, int64 bytes, std::shared_ptr<void> owner) {
  claim(bytes, [&] { return held_ + cached_ + bytes <= limit_; });
  held_ += bytes;
  return std::make_shared<Storage>(*this, data, bytes, std::move(owner));
}

void Pool::release(Storage& storage) {
  live_.erase(storage.place_);
  counters.bytes_in_use -= storage.bytes_;
  if (storage.owner_) {
    held_ -= storage.bytes_;
  } else {
    const int64 size = block_size(storage.bytes_);
    free_blocks_[size].push_back(storage.data_);
    held_ -= size;
    cached_ += size;
    counters.bytes_cached += size;
    if (policy_.eager) trim(policy_.cache_bytes);
  }
  storage.pool_ = nullptr;
  storage.data_ = nullptr;
  storage.owner_ = nullptr;
}

void Pool::trim(int64 bytes_to_keep) {
  for (auto entry = free_blocks_.begin(); cached_ > bytes_to_keep; ++entry) {
    auto& [size, blocks] = *entry;
    while (!blocks.empty() && cached_ > bytes_to_keep) {
      void* block = blocks.back();
      blocks.pop_back();
      cached_ -= size;
      counters.bytes_cached -= size;
      source_.give_back(block);
    }
  }
}

void Pool::reset() {
  const int64 limit = memory_limit();
  source_.shed();
  while (!live_.empty()) release(*live_.front());
  trim(0);
  limit_ = limit;
}

int64 Pool::available_bytes() {
  return std::min(source_.unclaimed_bytes() + cached_, limit_ - held_);
}

void Pool::report_exhaustion(int64 bytes) {
  const int64 available = available_bytes();
  fail(id::out_of_memory, "out of memory on {}: {} bytes needed, {} free{}", device_name_, bytes,
       available, available == limit_ - held_ ? " under OTTAVA_MEMORY_LIMIT" : "");
}

Storage::Storage(Pool& pool, void* data, int64 bytes, std::shared_ptr<void> owner)
    : pool_(&pool),
      data_(data),
      bytes_(bytes),
      owner_(std::move(owner)),
      place_(pool.live_.insert(pool.live_.end(), this)) {
  counters.bytes_in_use += bytes;
  counters.peak_bytes = std::max(counters.peak_bytes, counters.bytes_in_use);
}

Storage::~Storage() {
  if (pool_ != nullptr) pool_->release(*this);
}

}  // namespace ottava
