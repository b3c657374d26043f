#pragma once

#include <map>
#include <memory>
#include <set>

#include "engine/gl/device/context.hpp"
#include "engine/gl/device/objects.hpp"
#include "engine/tuning.hpp"

namespace warlife::gl {

/// A context, and the programs that do not depend on the rules, each compiled when it is first needed.
class Gpu {
 public:
  Gpu(std::unique_ptr<Context> context, Tuning tuning) : context_(std::move(context)), tuning_(std::move(tuning)) {}
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  [[nodiscard]] const Context& context() const { return *context_; }
  [[nodiscard]] bool has_noise() const { return tuning_.noise; }

  const Program& fill();
  const Program& seam();
  const Program& rolls();
  const Program& summary(int factions, int planes);
  const Program& shade();

  /// Runs `check` unless it has been begun, and has not failed, for these numbers of factions and planes.
  void check_once(int factions, int planes, const std::function<void()>& check);

 private:
  using Programs = std::map<std::string, Program>;

  template <class Source>
  const Program& program(const std::string& key, Source source);

  std::unique_ptr<Context> context_;
  Tuning tuning_;
  std::unique_ptr<Programs> programs_ = std::make_unique<Programs>();
  std::set<std::pair<int, int>> checked_;
};

}  // namespace warlife::gl
