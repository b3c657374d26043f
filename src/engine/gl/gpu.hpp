#pragma once

#include <map>
#include <memory>

#include "engine/gl/context.hpp"
#include "engine/gl/objects.hpp"

namespace warlife::gl {

/// A context, and the programs that do not depend on the rules, each compiled when it is first needed.
class Gpu {
 public:
  explicit Gpu(std::unique_ptr<Context> context) : context_(std::move(context)) {}
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  [[nodiscard]] const Context& context() const { return *context_; }

  const Program& fill();
  const Program& seam();
  const Program& wake();
  const Program& rolls();
  const Program& summary(int factions);

 private:
  using Programs = std::map<std::string, Program>;

  template <class Source>
  const Program& program(const std::string& key, Source source);

  std::unique_ptr<Context> context_;
  std::unique_ptr<Programs> programs_ = std::make_unique<Programs>();
};

}  // namespace warlife::gl
