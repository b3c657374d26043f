#pragma once

// What `warlife identify` and Python's identify() have in common.

#include "lab/findings.hpp"
#include "options/arguments.hpp"
#include "world/identify/identifier.hpp"

namespace warlife {

Identifier::Limits identifier_limits_from(const Arguments& arguments);

/// What the world's cells do on an unbounded plane. Notes what of the world is left out.
Identity identify_world(const World& world, Identifier::Limits limits, const Arguments& arguments,
                        const Identifier::Progress& progress = {});

lab::Json identity_json(const Identity& identity);

}  // namespace warlife
