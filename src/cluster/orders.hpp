#pragma once

namespace warlife::cluster {

/// What the first rank asks of the others. It is the first value of each message on Channel::order.
enum class Order {
  quit,
  study,  ///< Until it is over, only Channel::spans and Channel::results are used.

  // These are about one world, whose number follows. Each gets one reply.
  check_room,
  open,
  close,
  follow,
  prepare,
  round,
  audit,
  fill,
  write,
  read,
  summarise,
};

}  // namespace warlife::cluster
