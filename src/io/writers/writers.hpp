#pragma once

// One function for each format that save() writes.

#include <string>

#include "io/output_file.hpp"
#include "warlife/files.hpp"

namespace warlife {

/// What to save, with the options checked and their defaults filled in.
struct Export {
  const World& world;
  Rect region;
  std::string rule_name;  ///< As Golly knows the rules.
  Presentation presentation = {};
};

/// The bytes before the cells of an `.npy`.
inline constexpr int npy_header_bytes = 128;

void write_rle(const Export& what, OutputFile& output);
void write_plaintext(const Export& what, OutputFile& output);
void write_macrocell(const Export& what, OutputFile& output);
void write_golly_rule(const Export& what, OutputFile& output);
void write_npy(const Export& what, OutputFile& output);
void write_chart(const Export& what, OutputFile& output);
void write_snapshot(const Export& what, OutputFile& output);

/// The whole body of an RLE.
std::string runs_text(const SparsePatch& cells, bool two_states);

/// A whole macrocell file, with no rule.
std::string macrocell_text(const SparsePatch& cells);

/// Throws InputError unless the rules can be written for Golly under this name.
void check_golly_rule(const RuleSet& rules, const std::string& name);

/// Different rule sets get different names, so that Golly never runs one with another's file.
std::string golly_rule_name(const RuleSet& rules);

/// How Golly differs for rules in which some faction has B0.
std::string_view golly_b0_caveat(const RuleSet& rules, bool is_rule_tree);

/// The coordinates that pattern files give to a cell.
FarPoint golly_place(const World& world, Point cell);

/// The rule's name, and for the whole of a bounded world its grid, such as `B3/S23:T40,30`.
std::string golly_rule_and_grid(const Export& what);

/// Comment lines, each after `mark`, from which warlife gets the whole rule set back.
std::string own_comments(const Export& what, std::string_view mark);

/// All that a pattern says apart from its cells, in lines that start with `!`.
std::string plaintext_comments(const Export& what);

/// "warlife 1.2.3, seed 7", for any format that has room for a remark.
std::string provenance(const World& world);

}  // namespace warlife
