// Encodes a column kernel as a WebAssembly module, which the browser compiles to machine code.
//
// It is the loop that x86 gets, with a local for each register. A vector here is only half of a column, so each column
// is walked twice, and every address is that much further on the second time.

#include <array>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <utility>

#include "core/os/host_browser.hpp"
#include "engine/cpu/codegen/loop_body.hpp"

namespace warlife::cpu {

using Entry = void (*)(ColumnArgs*);

/// Compiles a module that shares our memory, and gives the function that it exports.
WARLIFE_FROM_HOST(link_kernel) Entry host_link_kernel(const char* module, std::size_t bytes);
WARLIFE_FROM_HOST(unlink_kernel) void host_unlink_kernel(Entry entry);

namespace {

using Area = MemoryRef::Area;

constexpr int column_bytes = 8 * vector_words(InstructionSet::wasm_simd);
constexpr int half_bytes = 16;

/// As many as browsers leave to the code on x86. With more, they spill worse than allocate_registers() does.
constexpr int registers = 14;

// From the specification of the binary format.
enum class Opcode : std::uint8_t {
  loop = 0x03,
  end = 0x0b,
  br_if = 0x0d,
  get = 0x20,
  set = 0x21,
  tee = 0x22,
  load32 = 0x28,
  load64 = 0x29,
  store32 = 0x36,
  constant = 0x41,
  greater = 0x4a,
  add = 0x6a,
  subtract = 0x6b,
  multiply = 0x6c,
  bit_xor = 0x73,
  popcount64 = 0x7b,
  narrow = 0xa7,
  vector = 0xfd,
};
enum class VectorCode : std::uint8_t {
  load = 0x00,
  store = 0x0b,
  bit_and = 0x4e,
  and_not = 0x4f,
  bit_or = 0x50,
  bit_xor = 0x51,
  shift_left = 0xcb,
  shift_right = 0xcd,
  add = 0xce,
};
constexpr char integer_type = 0x7f;
constexpr char vector_type = 0x7b;
constexpr char no_result = 0x40;

/// LEB128. `is_signed` leaves the last byte's sign bit clear.
std::string number(std::int64_t value, bool is_signed = false) {
  std::string bytes;
  for (; value >= (is_signed ? 64 : 128) || value < -64; value >>= 7) bytes += static_cast<char>(value | 0x80);
  return bytes + static_cast<char>(value & 0x7f);
}

std::string sized(const std::string& bytes) { return number(std::ssize(bytes)) + bytes; }

/// One function of one pointer, exported as "run", and the memory "host" "memory".
std::string module_of(const std::string& function) {
  using namespace std::string_literals;
  const auto section = [](char kind, const std::string& only_item) { return kind + sized('\1' + only_item); };
  return "\0asm\1\0\0\0"s + section(1, "\x60\1\x7f\0"s) + section(2, sized("host") + sized("memory") + "\2\0\0"s) +
         section(3, "\0"s) + section(7, sized("run") + "\0\0"s) + section(10, sized(function));
}

class GeneratedKernel final : public ColumnKernel {
 public:
  GeneratedKernel(const Circuit& circuit, const ColumnFormat& format, const LoopCode& code)
      : format_(format),
        tallies_(circuit.factions),
        first_spill_(fixed_vectors + circuit.parameters),
        first_carried_(first_spill_ + code.spill_vectors),
        work_vectors_(first_carried_ + 2 * code.carried_vectors) {
    bytes_ = '\2' + number(first_sum + tallies_ - 1) + integer_type + number(registers) + vector_type;
    take_field(one_row, offsetof(ColumnArgs, row_bytes));
    take_field(columns_left, offsetof(ColumnArgs, count));
    repeat([&] {
      repeat([&] {
        walk_half(circuit, code);
        get(half), constant(half_bytes), put(Opcode::bit_xor), put(Opcode::tee, half);
      });
      increase(column, 1);
      increase(columns_left, -1), get(columns_left);
    });
    put(Opcode::end);
    const std::string module = module_of(std::exchange(bytes_, {}));
    entry_ = host_link_kernel(module.data(), module.size());
    if (entry_ == nullptr) throw RunError("the browser refuses to compile a kernel");
  }

  GeneratedKernel(const GeneratedKernel&) = delete;
  GeneratedKernel& operator=(const GeneratedKernel&) = delete;
  ~GeneratedKernel() override { host_unlink_kernel(entry_); }

  void run(ColumnArgs columns) const override { entry_(&columns); }

  [[nodiscard]] std::int64_t work_words() const override { return std::int64_t{column_bytes / 8} * work_vectors_; }

 private:
  /// The function's integers. A sum for each tally follows, and then the registers.
  enum Local {
    arguments,
    one_row,
    columns_left,
    column,
    half,
    rows_left,
    source,
    target,
    state,
    work,
    carried,
    carrying,
    tallies,
    first_sum,
  };

  void put(Opcode code) { bytes_ += static_cast<char>(code); }
  void put(Opcode code, std::int64_t operand) { put(code), bytes_ += number(operand, code == Opcode::constant); }
  void put(VectorCode code) { put(Opcode::vector, static_cast<int>(code)); }
  void get(int local) { put(Opcode::get, local); }
  void set(int local) { put(Opcode::set, local); }
  void constant(std::int64_t value) { put(Opcode::constant, value); }

  /// Follows a load or a store, which promises no alignment.
  void at(std::int64_t offset) { bytes_ += '\0' + number(offset); }

  void add_product(int local, std::int64_t factor) {
    get(local), constant(factor), put(Opcode::multiply), put(Opcode::add);
  }
  void increase(int local, std::int64_t by) { get(local), constant(by), put(Opcode::add), set(local); }
  void take_field(int local, std::size_t offset) { get(arguments), put(Opcode::load32), at(offset), set(local); }

  /// Loops for as long as the body leaves a number above 0.
  template <class Body>
  void repeat(Body body) {
    put(Opcode::loop), bytes_ += no_result;
    body();
    constant(0), put(Opcode::greater), put(Opcode::br_if, 0), put(Opcode::end);
  }

  void walk_half(const Circuit& circuit, const LoopCode& code) {
    // A source is addressed from the word to its left, since an offset cannot be negative.
    const auto start = [&](int local, std::size_t field, std::int64_t per_column, std::int64_t lead = 0) {
      take_field(local, field);
      get(local), add_product(column, per_column), add_product(half, local == tallies ? 0 : 1);
      constant(lead), put(Opcode::subtract), set(local);
    };
    start(source, offsetof(ColumnArgs, source), column_bytes, 8 * format_.neighbour_words);
    start(target, offsetof(ColumnArgs, target), column_bytes);
    start(state, offsetof(ColumnArgs, state), 8 * state_words(circuit.sums(), column_bytes / 8));
    start(work, offsetof(ColumnArgs, work), 0);
    start(carried, offsetof(ColumnArgs, work), 0, -column_bytes * first_carried_);
    start(carrying, offsetof(ColumnArgs, work), 0, -column_bytes * (first_carried_ + code.carried_vectors));
    start(tallies, offsetof(ColumnArgs, tallies), 4 * tallies_);
    take_field(rows_left, offsetof(ColumnArgs, rows));
    for (int tally = 0; tally < tallies_; ++tally)
      get(tallies), put(Opcode::load32), at(4 * tally), set(first_sum + tally);

    for (const Instruction& instruction : code.before) encode(instruction);
    repeat([&] {
      for (const Instruction& instruction : code.iteration) encode(instruction);
      for (const int rows : {source, target}) get(rows), add_product(one_row, format_.unroll), set(rows);
      get(carried), get(carrying), set(carried), set(carrying);
      increase(rows_left, -format_.unroll), get(rows_left);
    });
    for (const Instruction& instruction : code.after) encode(instruction);
    for (int tally = 0; tally < tallies_; ++tally)
      get(tallies), get(first_sum + tally), put(Opcode::store32), at(4 * tally);
  }

  [[nodiscard]] int register_local(int number) const { return first_sum + tallies_ + number; }

  /// Leaves a base, and returns the offset from it.
  std::int64_t address(const MemoryRef& place) {
    switch (place.area) {
      case Area::state: return get(state), column_bytes * place.index;
      case Area::carried: return get(carried), column_bytes * place.index;
      case Area::carrying: return get(carrying), column_bytes * place.index;
      case Area::fixed: return get(work), column_bytes * place.index;
      case Area::spill: return get(work), column_bytes * (first_spill_ + place.index);
      default: break;
    }
    const bool is_source = place.area == Area::source;
    get(is_source ? source : target);
    if (place.row != 0) add_product(one_row, place.row);
    return 8 * (format_.plane_words * place.index + place.word + (is_source ? format_.neighbour_words : 0));
  }

  void push(const Operand& operand) {
    if (!operand.in_memory()) return get(register_local(operand.number));
    const std::int64_t offset = address(operand.place);
    put(VectorCode::load), at(offset);
  }

  void count(int tally, const MemoryRef& place) {
    get(first_sum + tally);
    for (const int word : {0, 8}) {
      const std::int64_t offset = address(place);
      put(Opcode::load64), at(offset + word), put(Opcode::popcount64), put(Opcode::narrow), put(Opcode::add);
    }
    set(first_sum + tally);
  }

  void encode(const Instruction& instruction) {
    const Operand& first = instruction.operands.front();
    const Operand& last = instruction.operands.back();
    if (instruction.action == Action::count) return count(instruction.detail, last.place);
    if (instruction.action == Action::store) {
      const std::int64_t offset = address(last.place);
      return push(first), put(VectorCode::store), at(offset);
    }
    push(last);
    if (instruction.action == Action::shift && instruction.detail == 1) {
      push(last), put(VectorCode::add);
    } else if (instruction.action == Action::shift) {
      constant(std::abs(instruction.detail));
      put(instruction.detail > 0 ? VectorCode::shift_left : VectorCode::shift_right);
    } else if (instruction.action == Action::gate) {
      constexpr std::array by_op = {VectorCode::bit_and, VectorCode::bit_or, VectorCode::bit_xor, VectorCode::and_not};
      push(first), put(by_op.at(instruction.detail - static_cast<int>(Op::bit_and)));
    }
    set(register_local(instruction.target));
  }

  ColumnFormat format_;
  int tallies_;
  int first_spill_;
  int first_carried_;
  int work_vectors_;
  std::string bytes_;
  Entry entry_ = nullptr;
};

}  // namespace

std::vector<InstructionSet> supported_instruction_sets() {
  return {InstructionSet::wasm_simd, InstructionSet::portable};
}

std::unique_ptr<ColumnKernel> generate_kernel(const Circuit& circuit, const ColumnFormat& format) {
  return std::make_unique<GeneratedKernel>(circuit, format,
                                           allocate_registers(build_loop_body(circuit, format), registers));
}

}  // namespace warlife::cpu
