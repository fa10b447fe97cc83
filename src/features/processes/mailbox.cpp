#include "features/processes/mailbox.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/system.hpp"
#include "core/worker.hpp"
#include "device/selection.hpp"

namespace ottava {
namespace {

constexpr int header_tag = 0;
// MPI promises no higher tag.
constexpr int highest_tag = 32767;
// MPI counts in 32 bits.
constexpr int64 piece_bytes = 1 << 30;
constexpr std::size_t text_bytes = 128;
// Accepting data before it is wanted takes memory, so it is only done if the ranks may be stuck.
constexpr double seconds_before_accepting = 0.1;

pid_t starter = 0;

std::byte* address_of(const Value& array) {
  const auto* on_host = std::get_if<HostArray>(&array);
  return static_cast<std::byte*>(on_host != nullptr ? on_host->data
                                                    : std::get<Array>(array).evaluate().data());
}

// Linux copies between processes nearly twice as fast from huge pages. Moving memory into them
// costs what four messages save, so it is done for memory that keeps being sent, and ever more
// rarely, in case its address is only being used again for new pages.
void move_to_huge_pages_if_reused(void* data, int64 bytes) {
  constexpr std::size_t most_addresses = 64;
  if (std::cmp_less(bytes, huge_page_bytes / 2)) return;
  static std::map<void*, uint64> times_sent;
  if (times_sent.size() > most_addresses) times_sent.clear();
  const uint64 times = ++times_sent[data];
  if (times >= 4 && std::has_single_bit(times)) move_to_huge_pages(data, bytes);
}

template <class Start>
void in_pieces(const Value& array, int64 bytes, std::vector<Transport::Request>& requests,
               Start start) {
  for (int64 at = 0; at < bytes; at += piece_bytes)
    requests.push_back(
        start(address_of(array) + at, static_cast<int>(std::min(piece_bytes, bytes - at))));
}

}  // namespace

Mailbox& Mailbox::get() {
  // It is never destroyed, since its arrays may be the host's.
  static Mailbox& only = *new Mailbox;
  return only;
}

Mailbox::Mailbox() {
  const int launched = launched_ranks().count;
  if (launched == 1) return;
  void* module = dlopen((module_folder() / "libottava_mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr) {
    fail(id::unsupported,
         "{} processes were started, but Ottava has no MPI; install Open MPI with its "
         "headers, and build Ottava again ({})",
         launched, dlerror());
  }
  // The launcher ends the job by this signal, at which each Octave would save all its variables.
  std::signal(SIGTERM, SIG_DFL);
  static Transport* const started =
      reinterpret_cast<Transport* (*)()>(dlsym(module, "ottava_start_mpi"))();
  if (started->size != launched) {
    fail(id::unsupported,
         "{} processes were started, but MPI sees {}; use the mpirun of the MPI that "
         "Ottava was built with, or srun --mpi=pmix",
         launched, started->size);
  }
  transport_ = started;
  listening_ = transport_->receive(&next_, sizeof next_, Transport::any_rank, header_tag);
  starter = getpid();
  on_exit(end, this);
}

void Mailbox::end(int status, void* self) {
  Mailbox& mailbox = *static_cast<Mailbox*>(self);
  Transport& transport = *mailbox.transport_;
  if (getpid() != starter) return;
  std::fflush(nullptr);
  if (status != 0) return transport.finish(status);
  static const Header farewell{
      .source = transport.rank, .has_ended = true, .words = {mailbox.agreements_}};
  std::vector<Transport::Request> requests;
  requests.reserve(transport.size);
  for (int rank = 0; rank < transport.size; ++rank)
    requests.push_back(
        transport.send(&farewell, offsetof(Header, words) + sizeof(int64), rank, header_tag));
  const auto is_sent = [&](Transport::Request& request) { return transport.done(request); };
  for (mailbox.take_headers();
       std::ssize(mailbox.ended_) < transport.size || !std::ranges::all_of(requests, is_sent);
       mailbox.take_headers())
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  transport.cancel(mailbox.listening_);
  transport.finish(0);
}

bool Mailbox::travels_directly(const Device& device) const {
  static const bool staged = environment("OTTAVA_MPI_STAGED").value_or("0") != "0";
  return !staged && (!device.is_gpu() || transport_->takes_gpu_memory);
}

void Mailbox::take_headers() {
  while (transport_ != nullptr && transport_->done(listening_)) {
    if (next_.has_ended) {
      ended_[next_.source] = next_.words[0];
    } else {
      inbox_.push_back({next_});
    }
    listening_ = transport_->receive(&next_, sizeof next_, Transport::any_rank, header_tag);
  }
}

void Mailbox::wait(const std::function<bool(double)>& step) {
  using namespace std::chrono;
  const auto start = steady_clock::now();
  for (double seconds = 0;; seconds = duration<double>(steady_clock::now() - start).count()) {
    take_headers();
    if (step(seconds)) return;
    if (seconds > seconds_before_accepting) {
      for (Parcel& parcel : inbox_) accept(parcel);
    }
    host().poll();
    // There may be more ranks than cores. A short sleep adds little to a wait this long.
    if (seconds > 20e-6) std::this_thread::yield();
    if (seconds > 20e-3) std::this_thread::sleep_for(50us);
  }
}

bool Mailbox::is_done(Parcel& parcel) {
  std::erase_if(parcel.requests,
                [&](Transport::Request request) { return transport_->done(request); });
  return parcel.requests.empty();
}

void Mailbox::require_running(int source) const {
  if (source == Transport::any_rank) {
    if (std::ssize(ended_) == size() - 1)
      fail(id::ranks, "no message has come, and no other rank is running");
  } else if (source == rank()) {
    fail(id::ranks, "rank {} is waiting for a message that it has not sent to itself", source + 1);
  } else if (ended_.contains(source)) {
    fail(id::ranks, "rank {} is waiting for rank {}, which has ended", rank() + 1, source + 1);
  }
}

void Mailbox::post(const Letter& letter, const std::vector<int>& destinations) {
  const auto* on_device = std::get_if<Array>(&letter.array);
  const auto* on_host = std::get_if<HostArray>(&letter.array);
  const Shape& shape = on_device != nullptr ? on_device->shape() : on_host->shape;
  if (shape.rank() > most_dimensions)
    fail(id::bad_argument, "an array that is sent has at most {} dimensions", most_dimensions);
  Header header{rank(),
                letter.tag,
                static_cast<int>(sent_ % highest_tag) + 1,
                on_device != nullptr ? on_device->type() : on_host->type,
                false,
                on_device != nullptr,
                letter.is_packed,
                on_device == nullptr || !on_device->may_narrow(),
                shape.rank()};
  ++sent_;
  std::ranges::copy(shape.extents(), header.words.begin());
  const int64 bytes = shape.bytes(header.type);
  Value array = letter.array;
  if (on_device != nullptr && std::ranges::count(destinations, rank()) < std::ssize(destinations)) {
    if (header.is_inline() || !travels_directly(on_device->device())) {
      array = on_device->gather();
    } else {
      array = on_device->viewed(on_device->dense());
      on_device->check();
      on_device->device().wait();
    }
  }
  for (const int destination : destinations) {
    if (destination == rank()) {
      inbox_.push_back({header, letter.array});
      continue;
    }
    if (on_host != nullptr || !on_device->device().is_gpu())
      move_to_huge_pages_if_reused(address_of(array), bytes);
    Parcel& parcel = outbox_.emplace_back(Parcel{header, array, {}, destination});
    const int64 carried = header.is_inline() ? bytes : 0;
    if (carried > 0) std::memcpy(&parcel.header.words[shape.rank()], address_of(array), carried);
    const auto used =
        static_cast<int>(offsetof(Header, words) + sizeof(int64) * shape.rank() + carried);
    parcel.requests.push_back(transport_->send(&parcel.header, used, destination, header_tag));
    in_pieces(array, bytes - carried, parcel.requests, [&](const void* piece, int length) {
      return transport_->send(piece, length, destination, header.data_tag);
    });
  }
}

Mailbox::Parcels::iterator Mailbox::find(Wanted wanted) {
  return std::ranges::find_if(inbox_, [&](const Parcel& parcel) {
    return (wanted.source == Transport::any_rank || wanted.source == parcel.header.source) &&
           (wanted.tag == any_tag ? parcel.header.tag >= 0 : wanted.tag == parcel.header.tag);
  });
}

void Mailbox::accept(Parcel& parcel) {
  if (parcel.array) return;
  const Header& header = parcel.header;
  const Shape shape = header.shape();
  const int64 bytes = shape.bytes(header.type);
  // Room is made here, since a caller that ran out of memory would be run again, and send twice.
  parcel.array = making_room([&]() -> Value {
    if (!header.on_device || header.is_inline() || !travels_directly(current_device()))
      return allocate_on_host(header.type, shape);
    Device& device = current_device();
    Array array(device, device.allocate(header.type, shape));
    device.wait();  // Queued work may still use the block.
    return array;
  });
  if (!header.is_inline()) {
    in_pieces(*parcel.array, bytes, parcel.requests, [&](void* piece, int length) {
      return transport_->receive(piece, length, header.source, header.data_tag);
    });
  } else if (bytes > 0) {
    std::memcpy(address_of(*parcel.array), &header.words[shape.rank()], bytes);
  }
}

Mailbox::Letter Mailbox::open(Parcels::iterator parcel) {
  const Header& header = parcel->header;
  Letter letter{*parcel->array, header.tag, header.is_packed, header.source};
  if (auto* on_host = std::get_if<HostArray>(&letter.array)) {
    on_host->stays_complex = header.stays_complex;
    if (header.on_device)
      letter.array = making_room([&] { return Array::upload(current_device(), *on_host); });
  }
  if (auto* array = std::get_if<Array>(&letter.array))
    *array = header.stays_complex ? array->marked_complex() : array->unmarked();
  inbox_.erase(parcel);
  return letter;
}

std::optional<Mailbox::Letter> Mailbox::exchange(const Letter& letter,
                                                 const std::vector<int>& destinations,
                                                 std::optional<Wanted> wanted) {
  if (!destinations.empty()) post(letter, destinations);
  auto found = inbox_.end();
  std::optional<double> seen_ended;
  wait([&](double seconds) {
    outbox_.remove_if([&](Parcel& parcel) { return is_done(parcel); });
    for (Parcel& parcel : outbox_) {
      if (parcel.is_given_up || !ended_.contains(parcel.destination)) continue;
      // A rank may end as soon as it has the data, a little before the sender hears of that.
      if (!seen_ended) seen_ended = seconds;
      parcel.is_given_up = seconds > *seen_ended + 1;
      if (parcel.is_given_up) require_running(parcel.destination);
    }
    const bool is_sent = std::ranges::all_of(outbox_, &Parcel::is_given_up);
    if (!wanted) return is_sent;
    if (found == inbox_.end()) found = find(*wanted);
    if (found == inbox_.end()) {
      require_running(wanted->source);
      return false;
    }
    // The tags of data come round again, and MPI matches those that are equal in their order.
    for (auto earlier = inbox_.begin(); !found->array; ++earlier) {
      if (earlier->header.source == found->header.source &&
          earlier->header.data_tag == found->header.data_tag)
        accept(*earlier);
    }
    return is_done(*found) && is_sent;
  });
  return wanted ? std::optional(open(found)) : std::nullopt;
}

std::optional<Mailbox::Wanted> Mailbox::probe(Wanted wanted) {
  take_headers();
  const auto found = find(wanted);
  if (found == inbox_.end()) return std::nullopt;
  return Wanted{found->header.source, found->header.tag};
}

void Mailbox::agree(const std::string& doing) {
  if (transport_ == nullptr) return;
  const auto finish = [&] {
    wait([&](double /*seconds*/) {
      if (transport_->done(*agreeing_)) return true;
      // A rank may end as soon as it has done its own part, while the rest is still on its way.
      for (const auto& [other, joined] : ended_) {
        if (joined < agreements_) require_running(other);
      }
      return false;
    });
    agreeing_.reset();
  };
  if (agreeing_) finish();
  own_text_ = doing.substr(0, text_bytes - 1);
  own_text_.resize(text_bytes);
  all_texts_.resize(text_bytes * size());
  agreeing_ = transport_->gather_to_all(own_text_.data(), all_texts_.data(), text_bytes);
  ++agreements_;
  finish();
  const auto text = [&](int of) { return std::string_view(&all_texts_[of * text_bytes]); };
  for (int other = 1; other < size(); ++other) {
    if (text(other) != text(0))
      fail(id::ranks, "the ranks disagree: rank 1 calls {}, and rank {} calls {}", text(0),
           other + 1, text(other));
  }
}

}  // namespace ottava
