#include "frontend/deep_stack.h"

#include <pthread.h>

#include <csignal>
#include <future>
#include <system_error>

namespace jird {

int run_on_deep_stack(const std::function<int()>& job) {
  // Address space only: a page costs memory once the recursion reaches it.
  constexpr size_t kStackBytes = size_t{1} << 30;

  // The job gets every signal, and alone decides which to block.
  struct Start {
    std::packaged_task<int()> task;
    sigset_t mask;
  } start{std::packaged_task<int()>(job), {}};
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &start.mask);
  const auto run = [](void* argument) -> void* {
    Start& start = *static_cast<Start*>(argument);
    pthread_sigmask(SIG_SETMASK, &start.mask, nullptr);
    start.task();
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, run, &start);
  pthread_attr_destroy(&attributes);
  if (error == 0) pthread_join(thread, nullptr);
  pthread_sigmask(SIG_SETMASK, &start.mask, nullptr);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot reserve the compiler's stack");
  }
  return start.task.get_future().get();
}

}  // namespace jird
