// The stages of the circuit that steps a word of cells. The host prints their bodies at the end of the shader.
//
// Takes: FACTIONS, SUMS and PARAMETERS, which are the circuit's.
// Gives: sum_row(), next_cells() and mark_cells().

#include "cells.glsl"

struct Sums { uint sum[SUMS]; };

// Mark n is set for the cells whose state has all the bits of n + 1.
struct Marks { uint mark[FACTIONS]; };

// What a circuit that takes its rules as data is told of them. Each bit fills a word.
struct Parameters { uint bit[PARAMETERS + 1]; };

Sums sum_row(Cells west, Cells here, Cells east);
Cells next_cells(Sums above, Sums middle, Sums below, Parameters parameters);
Marks mark_cells(Cells cells);

// The whole group calls this before its first barrier.
void share_tables();
