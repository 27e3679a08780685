// The twin of channels.ss, on the threads of the standard library.
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <iostream>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace {

class Channel {
 public:
  explicit Channel(size_t limit) : limit_(limit) {}

  void put(int64_t item) {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return items_.size() < limit_; });
    items_.push_back(item);
    lock.unlock();
    has_items_.notify_one();
  }

  std::optional<int64_t> get() {
    std::unique_lock lock(mutex_);
    has_items_.wait(lock, [&] { return !items_.empty() || is_closed_; });
    if (items_.empty()) return std::nullopt;
    const int64_t item = items_.front();
    items_.pop_front();
    lock.unlock();
    has_room_.notify_one();
    return item;
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    has_items_.notify_all();
  }

 private:
  size_t limit_;
  std::deque<int64_t> items_;
  bool is_closed_ = false;
  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_items_;
};

void produce(Channel& to, int64_t count) {
  for (int64_t i = 0; i < count; ++i) to.put(i);
}

int64_t sum_of(Channel& from, int64_t count) {
  int64_t sum = 0;
  for (; count > 0; --count) sum += from.get().value_or(0);
  return sum;
}

int64_t pipeline(int stages, int64_t count) {
  std::deque<Channel> channels;
  for (int i = 0; i <= stages; ++i) channels.emplace_back(16);
  std::vector<std::jthread> threads;
  threads.emplace_back([&] {
    produce(channels.front(), count);
    channels.front().close();
  });
  for (int step = 0; step < stages; ++step) {
    threads.emplace_back([&channels, step] {
      while (const auto item = channels[step].get()) channels[step + 1].put(*item + step);
      channels[step + 1].close();
    });
  }
  return sum_of(channels.back(), count);
}

int64_t fan_in(int producers, int64_t count) {
  Channel to(64);
  std::vector<std::jthread> threads;
  threads.reserve(producers);
  for (int i = 0; i < producers; ++i) threads.emplace_back([&] { produce(to, count); });
  return sum_of(to, producers * count);
}

}  // namespace

int main() { std::cout << pipeline(8, 200000) << '\n' << fan_in(50, 4000) << '\n'; }
