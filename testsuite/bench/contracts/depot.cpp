// depot.ss in C++, with virtual calls. Its arithmetic is unchecked, and it allocates from arenas.
#include <array>
#include <cstdint>
#include <iostream>
#include <memory_resource>
#include <vector>

namespace {

struct Product {
  virtual ~Product() = default;
  [[nodiscard]] virtual int64_t price(int64_t count) const = 0;
  [[nodiscard]] virtual double weight() const = 0;
};

struct Book final : Product {
  Book(int64_t cents, int64_t pages) : cents(cents), pages(pages) {}
  [[nodiscard]] int64_t price(int64_t count) const override { return count * cents; }
  [[nodiscard]] double weight() const override { return 0.002 * static_cast<double>(pages); }
  int64_t cents;
  int64_t pages;
};

struct Fruit final : Product {
  Fruit(int64_t cents, double kilos) : cents(cents), kilos(kilos) {}
  [[nodiscard]] int64_t price(int64_t count) const override {
    return count * (count > 5 ? cents - 10 : cents);
  }
  [[nodiscard]] double weight() const override { return kilos; }
  int64_t cents;
  double kilos;
};

struct Bundle final : Product {
  Bundle(const Product* first, const Product* second) : first(first), second(second) {}
  [[nodiscard]] int64_t price(int64_t count) const override {
    return first->price(count) + second->price(count) - 25;
  }
  [[nodiscard]] double weight() const override { return first->weight() + second->weight(); }
  const Product* first;
  const Product* second;
};

struct Discount;

struct Customer {
  int64_t spent;
  int64_t orders;
  const Discount* discount;
};

struct Discount {
  virtual ~Discount() = default;
  [[nodiscard]] virtual int64_t apply_to(int64_t amount, const Customer& customer) const = 0;
};

struct Percent final : Discount {
  explicit Percent(int64_t rate) : rate(rate) {}
  [[nodiscard]] int64_t apply_to(int64_t amount, const Customer& /*customer*/) const override {
    return amount - amount * rate / 100;
  }
  int64_t rate;
};

struct Loyalty final : Discount {
  explicit Loyalty(int64_t step) : step(step) {}
  [[nodiscard]] int64_t apply_to(int64_t amount, const Customer& customer) const override {
    return amount - step * (customer.orders & 7);
  }
  int64_t step;
};

struct Stock {
  int64_t key;
  const Product* product;
  int64_t count;
  Stock* left;
  Stock* right;
};

struct Line {
  int64_t key;
  int64_t count;
  const Line* next;
};

struct Depot {
  Stock* stock;
  double shipped;
  int64_t missed;
  int64_t seed;
};

using Arena = std::pmr::monotonic_buffer_resource;

template <typename T, typename... Args>
T* make(Arena& arena, Args... args) {
  return new (arena.allocate(sizeof(T), alignof(T))) T{args...};
}

int64_t random_below(Depot& depot, int64_t limit) {
  depot.seed = (depot.seed * 1103515245 + 12345) & 0x3fffffff;
  return (depot.seed >> 8) % limit;
}

const Product* make_product(Arena& arena, int64_t key) {
  if (key % 3 == 0) return make<Book>(arena, 500 + key, 100 + key);
  if (key % 3 == 1) return make<Fruit>(arena, 50 + key, 0.25);
  return make<Bundle>(arena, make_product(arena, key - 1), make_product(arena, key - 2));
}

Stock* make_tree(Arena& arena, int64_t low, int64_t high) {
  if (low >= high) return nullptr;
  const int64_t key = (low + high) / 2;
  return make<Stock>(arena, key, make_product(arena, key), 100, make_tree(arena, low, key),
                     make_tree(arena, key + 1, high));
}

Stock* find_stock(Stock* node, int64_t key) {
  if (node == nullptr) return nullptr;
  if (key < node->key) return find_stock(node->left, key);
  return key > node->key ? find_stock(node->right, key) : node;
}

const Line* make_order(Arena& arena, Depot& depot, int64_t size) {
  const Line* lines = nullptr;
  for (; size != 0; --size) {
    const int64_t key = random_below(depot, 280);
    lines = make<Line>(arena, key, 1 + random_below(depot, 8), lines);
  }
  return lines;
}

int64_t ship_line(Depot& depot, const Line& line) {
  Stock* stock = find_stock(depot.stock, line.key);
  if (stock == nullptr) {
    ++depot.missed;
    return 0;
  }
  stock->count += (stock->count < 10 ? 100 : 0) - line.count;
  depot.shipped += stock->product->weight() * static_cast<double>(line.count);
  return stock->product->price(line.count);
}

void serve(Arena& arena, Depot& depot, Customer& customer) {
  int64_t amount = 0;
  for (const Line* line = make_order(arena, depot, 6); line != nullptr; line = line->next) {
    amount += ship_line(depot, *line);
  }
  const Discount* discount = customer.discount;
  customer.spent += discount != nullptr ? discount->apply_to(amount, customer) : amount;
  ++customer.orders;
}

Customer* new_customer(Arena& arena, int64_t number) {
  const Discount* discount = nullptr;
  if (number % 3 == 0) discount = make<Percent>(arena, number % 20);
  if (number % 3 == 1) discount = make<Loyalty>(arena, 3);
  return make<Customer>(arena, 0, 0, discount);
}

}  // namespace

int main() {
  Arena lasting;
  Depot depot{make_tree(lasting, 0, 256), 0.0, 0, 1};
  std::vector<Customer*> customers;
  customers.reserve(64);
  for (int64_t number = 0; number < 64; ++number)
    customers.push_back(new_customer(lasting, number));
  std::array<char, 256> room{};
  for (size_t i = 0; i < 1000000; ++i) {
    Arena order(room.data(), room.size());
    serve(order, depot, *customers[i & 63]);
  }
  int64_t spent = 0;
  for (const Customer* customer : customers) spent += customer->spent;
  std::cout << spent << '\n' << static_cast<int64_t>(depot.shipped) << '\n' << depot.missed << '\n';
}
