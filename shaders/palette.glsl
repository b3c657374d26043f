// Turns the world's states into a circuit's and back.
//
// A circuit may have fewer FACTIONS than the world. It then steps strips whose palette has just that many, and its
// states stand for those, in the order of their places in it. So it loads only one plane for each, and stores only the
// planes that they have. Where palettes differ in their rules or weights, the circuit takes these as data.
//
// Takes: FACTIONS, WORLD_FACTIONS and LOADED_PLANES. For data, RULE_BITS of each faction's entry in `rules`; and for
//        each of WEIGHTS weights, 32 entries of `weighing`: by faction, the set of those to which it gives that weight.
// Gives: Palette, palette_of(), load_row(), line_of() and store_line().

#include "pipeline.glsl"

struct Palette {
  uint factions;  // bit n for faction n
  int faction[FACTIONS];
  int loaded_plane[LOADED_PLANES];
  uint stored_planes;
  Parameters parameters;
};

// A row as it comes from memory.
struct Row { Words plane[LOADED_PLANES]; };

// A word of each plane that has been loaded.
struct Loaded { uint plane[LOADED_PLANES]; };

#if FACTIONS == WORLD_FACTIONS

Palette palette_of(uint factions, uint old_planes) {
  Palette palette;
  palette.factions = factions;
  unrolled (place < FACTIONS) palette.faction[place] = place + 1;
  unrolled (plane < LOADED_PLANES) palette.loaded_plane[plane] = plane;
  return palette;
}

Cells cells_of(Palette palette, Loaded loaded) {
  Cells cells;
  unrolled (plane < PLANES) cells.plane[plane] = loaded.plane[plane];
  return cells;
}

void store_line(Strip strip, Palette palette, Line line, uint row_start) {
  unrolled (plane < PLANES) {
    Words words;
    unrolled (word < WORDS) words.word[word] = line.word[word].plane[plane];
    store_plane(strip, row_start, plane, words);
  }
}

#else

// `old_planes` are those that other factions have left in the target, and that must be emptied. A strip with no
// faction in reach, which needs only that, comes to the program for one.
Palette palette_of(uint factions, uint old_planes) {
  Palette palette;
  palette.factions = factions;
  palette.stored_planes = old_planes;
  int chosen = 0;
  unrolled (place < FACTIONS) {
    int faction = max(findLSB(factions), 0);
    factions &= factions - 1u;
    palette.faction[place] = faction;
    palette.stored_planes |= uint(faction);

    // The planes so far tell the earlier states apart, the empty one among them. So at most one looks like this one,
    // and a plane in which those two differ is added. For 3 and 7, plane 0 tells 3 from empty;
    // plane 2 tells 7 from 3.
    int alike = 0;
    unrolled (other < FACTIONS) {
      if (other < place && ((palette.faction[other] ^ faction) & chosen) == 0) alike = palette.faction[other];
    }
    palette.loaded_plane[place] = max(findLSB(faction ^ alike), 0);
    chosen |= 1 << palette.loaded_plane[place];
  }
  unrolled (place < FACTIONS) {
    unrolled (bit < RULE_BITS)
      palette.parameters.bit[place * RULE_BITS + bit] = spread(rules[palette.faction[place]], bit);
    unrolled (weight < WEIGHTS) unrolled (other < FACTIONS) {
      int index = FACTIONS * RULE_BITS + (place * WEIGHTS + weight) * FACTIONS + other;
      palette.parameters.bit[index] = spread(weighing[32 * weight + palette.faction[place]], palette.faction[other]);
    }
  }
  return palette;
}

Cells cells_of(Palette palette, Loaded loaded) {
  Cells cells = no_cells();
  unrolled (place < FACTIONS) {
    uint own = ~0u;
    uint state = FACTIONS == 1 ? ~0u : uint(palette.faction[place]);  // one alone has loaded a plane of its own
    unrolled (plane < LOADED_PLANES) own &= loaded.plane[plane] ^ ~spread(state, palette.loaded_plane[plane]);
    unrolled (plane < PLANES) cells.plane[plane] |= own & spread(uint(place + 1), plane);
  }
  return cells;
}

void store_line(Strip strip, Palette palette, Line line, uint row_start) {
  for (uint planes = palette.stored_planes; planes != 0u; planes &= planes - 1u) {
    int plane = findLSB(planes);
    Words words;
    unrolled (word < WORDS) {
      words.word[word] = 0u;
      unrolled (place < FACTIONS)
        words.word[word] |= in_state(line.word[word], place + 1) & spread(uint(palette.faction[place]), plane);
    }
    store_plane(strip, row_start, plane, words);
  }
}

#endif

Row load_row(Strip strip, Palette palette, uint row_start) {
  Row row;
  unrolled (plane < LOADED_PLANES) row.plane[plane] = load_plane(strip, row_start, palette.loaded_plane[plane]);
  return row;
}

// Closes the ring, too.
Line line_of(Palette palette, Row row) {
  Line line;
  unrolled (word < RING) {
    Loaded loaded;
    unrolled (plane < LOADED_PLANES) {
      uint bits = row.plane[plane].word[word];
      loaded.plane[plane] = word < WORDS ? bits : bits & 0xffffu | row.plane[plane].word[WORDS + 1] & 0xffff0000u;
    }
    line.word[word] = cells_of(palette, loaded);
  }
  return line;
}
