// A hit, as rolls.comp packs it for a strip: 5 bits of faction, 5 of column in the word, and above them its slot. The
// slots number the words of a pipeline's rings, stage by stage.
//
// Gives: make_hit(), hit_slot() and hit_cell().

uint make_hit(int slot, int column, int faction) { return uint(slot << 10 | column << 5 | faction); }
int hit_slot(uint hit) { return int(hit >> 10); }
uint hit_cell(uint hit) { return 1u << (hit >> 5 & 31u); }
