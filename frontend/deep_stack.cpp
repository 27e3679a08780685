#include "frontend/deep_stack.h"

#include <pthread.h>

#include <future>
#include <system_error>

namespace jird {

int run_on_deep_stack(const std::function<int()>& job) {
  // Address space only: a page costs memory once the recursion reaches it.
  constexpr size_t kStackBytes = size_t{1} << 30;

  using Task = std::packaged_task<int()>;
  Task task(job);
  const auto run = [](void* argument) -> void* {
    (*static_cast<Task*>(argument))();
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot reserve the compiler's stack");
  }
  pthread_join(thread, nullptr);
  return task.get_future().get();
}

}  // namespace jird
