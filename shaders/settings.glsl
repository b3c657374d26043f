// The members of the one uniform block, which every shader has and the host sends whole with each dispatch. The host
// includes this file as the members of a struct, so all are plain ints: std140 and C++ then lay them out alike.
//
// A block is used in place of loose uniforms because Mesa may compile those into a shader as constants, and Zink 22.3
// then keeps the old values.

// dispatch.glsl
int u_first_invocation;
int u_invocations;

// slabs.glsl
int u_width;  // of the world
int u_height;
int u_planes;
int u_stride;    // the words of one plane of one row
int u_slab_top;  // the world's row that is this slab's row 0
int u_slab_rows;
int u_wraps;  // whether the world is a torus

// strip.glsl
int u_depth;  // the generations of this pass
int u_first_strip;
int u_strips;
int u_strip_columns;  // the strips in a row
int u_strip_rows;  // the height of a strip
int u_strip_words;
int u_word_bits;  // 32, for a loop that the compiler must not unroll

// random.glsl
int u_seed_low;
int u_seed_high;

// The kernels that step
int u_halo_rows;      // 0 if the slab is a whole torus, so that its last row leads to its first
int u_counts_start;   // in the populations; in a batch, below 0 if this generation is not counted
int u_first_counted;  // in the slab's rows; only a subdomain leaves any out
int u_end_counted;
int u_tile_columns;
int u_tile_rows;
int u_pass;  // the number of this pass
int u_all_awake;

// sort.comp
int u_all_factions;   // whether every parcel goes to the program with all factions
int u_whole_parcels;  // whether a neighbour counts as a whole, and not by its near side
int u_lists_in_laps;  // a bit for each list
int u_most_lap_groups;

// clear.comp
int u_value;

// The cells to cover. For rolls.comp they are in the world's rows. For summary.comp they are in the slab's, and start
// with the first pixel, which may lie above the slab.
int u_left;
int u_top;
int u_right;
int u_bottom;

// rolls.comp
int u_faction;
int u_side_bits;
int u_generation_low;  // of the first generation to be made
int u_generation_high;
int u_capacity;
int u_shift;  // from a world's row to the slab's

// fill.comp
int u_threshold;  // its low 32 bits
int u_full;       // whether the threshold is 2^32
int u_first_row;  // of the plan, which is taller than a subdomain
int u_plan_height;
int u_factions;
int u_faction_bits;
int u_map_width;  // 0 for the mixed layout
int u_block_bits;

// summary.comp and shade.comp
int u_scale;
int u_pixel_columns;
int u_first_piece_row;
int u_levels;
