// Philox4x32-10, laid out as in docs/rules.md.
//
// Takes: the seed in the settings.
// Gives: random_block().

uvec4 philox_round(uvec4 counter, uint round) {
  uvec2 key = uvec2(u_seed_low, u_seed_high) + round * uvec2(0x9E3779B9u, 0xBB67AE85u);
  uvec2 high, low;
  umulExtended(counter.xz, uvec2(0xD2511F53u, 0xCD9E8D57u), high, low);
  return uvec4(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
}

uvec4 random_block(int stream, int x, int y, uvec2 index) {
  uvec4 counter = uvec4(x, y, index.x, index.y | uint(stream) << 24);
  for (uint round = 0u; round < 10u; ++round) counter = philox_round(counter, round);
  return counter;
}
