#pragma once

#include <map>

#include "cluster/band.hpp"
#include "cluster/message.hpp"

namespace warlife::cluster {

/// Owns this rank's band of each open world, and carries out the first rank's orders on them.
class BandServer {
 public:
  explicit BandServer(Link& link) : link_(link) {}

  /// Carries out an order about a world, and returns the packed reply.
  std::string handle(Order order, Message arguments);

  /// For the first rank: an engine whose cells are spread over all the ranks. It must not outlive the server.
  std::unique_ptr<Engine> make_split_engine(const WorldParams& params, const EngineOptions& options);

 private:
  Message carry_out(Order order, Message& arguments);

  Link& link_;
  std::map<int, std::unique_ptr<Band>> bands_;
  int worlds_made_ = 0;
};

}  // namespace warlife::cluster
