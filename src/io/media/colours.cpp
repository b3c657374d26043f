#include "io/media/colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/arithmetic.hpp"

namespace warlife {
namespace {

constexpr Colour pure_black{0, 0, 0};
constexpr Colour pure_white{0xff, 0xff, 0xff};

/// Okabe and Ito's set, with white for their black, in an order that suits the usual names: Red, Blue, Gold, Jade ...
constexpr std::array<Colour, 8> colour_blind_set = {{{0xd5, 0x5e, 0x00},
                                                     {0x56, 0xb4, 0xe9},
                                                     {0xf0, 0xe4, 0x42},
                                                     {0x00, 0x9e, 0x73},
                                                     {0xcc, 0x79, 0xa7},
                                                     {0xff, 0xff, 0xff},
                                                     {0xe6, 0x9f, 0x00},
                                                     {0x00, 0x72, 0xb2}}};

double lightness_of(Colour colour) { return (0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue) / 255; }

/// The same hue at full strength. A grey becomes white.
Colour vivid(Colour colour) {
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  if (most - least < 32) return pure_white;
  const auto stretched = [low = least, range = most - least](std::uint8_t channel) {
    return static_cast<std::uint8_t>(24 + 231 * (channel - low) / range);
  };
  return {stretched(colour.red), stretched(colour.green), stretched(colour.blue)};
}

/// A shade of a faction's colour, at a level from 0 to 1. painter.cpp says what the levels stand for.
Colour shade_in(View view, Theme theme, Colour colour, double level) {
  const auto faded = [&](double strength) { return blend(background_of(theme), colour, strength); };
  const auto glowing = [&](double strength) { return blend(colour, ink_of(theme), strength); };
  switch (view) {
    case View::factions: return faded(0.35 + 0.65 * level);  // even level 0 shows a lone glider
    case View::age: return level < 0.7 ? faded(0.3 + level) : glowing(1.6 * (level - 0.7));
    case View::trails: return faded(level < 0.5 ? 0.06 + level : 0.3 + 0.7 * level);
    case View::fronts: return level < 1 ? faded(0.2 + 0.35 * level) : glowing(0.45);
    case View::conquest: return faded(0.12 + 0.88 * level);
  }
  return colour;
}

}  // namespace

Colour blend(Colour from, Colour to, double share) {
  const auto mix = [&](std::uint8_t Colour::*channel) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(from.*channel, to.*channel, share)));
  };
  return {mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)};
}

Colour background_of(Theme theme) {
  if (theme == Theme::paper) return {0xfa, 0xf8, 0xf2};
  return theme == Theme::neon ? pure_black : Colour{0x0e, 0x10, 0x16};
}

Colour ink_of(Theme theme) { return theme == Theme::paper ? Colour{0x14, 0x14, 0x1a} : pure_white; }

Colour themed(Theme theme, FactionId id, Colour own) {
  if (theme == Theme::paper) return blend(own, pure_black, std::clamp(lightness_of(own) - 0.42, 0.05, 0.6));
  if (theme == Theme::neon) return vivid(own);
  if (theme == Theme::night) return own;
  // Past the set's eight colours, it is used again darker, paler and darker still.
  const std::size_t index = static_cast<std::uint32_t>(id) - 1;
  const std::size_t repeat = index / colour_blind_set.size() % 4;
  return blend(colour_blind_set.at(index % colour_blind_set.size()),
               repeat == 2 ? Colour{0xc8, 0xc8, 0xc8} : pure_black, std::array{0.0, 0.3, 0.55, 0.5}.at(repeat));
}

std::vector<Colour> themed(Theme theme, const RuleSet& rules) {
  std::vector<Colour> colours;
  for (int number = 1; number <= rules.size(); ++number)
    colours.push_back(themed(theme, rules.id(number), rules.faction(number).colour));
  return colours;
}

std::vector<Colour> colours_of_states(Theme theme, const RuleSet& rules) {
  std::vector<Colour> colours = themed(theme, rules);
  colours.insert(colours.begin(), background_of(theme));
  for (int number = 1; number <= rules.size(); ++number) {
    const int stages = rules.faction(number).rule.stages();
    for (int left = stages; left > 0; --left)
      colours.push_back(blend(colours[0], colours[number], 0.1 + 0.42 * left / stages));
  }
  return colours;
}

int shades_for(int factions, int stages, View view) {
  return view == View::factions ? std::min(32, (255 - stages) / factions) : round_down(std::min(32, 254 / factions), 4);
}

int shades_for(const RuleSet& rules, View view) {
  return shades_for(rules.size(), rules.highest_state() - rules.size(), view);
}

std::vector<Colour> palette_for(const std::vector<Colour>& states, int factions, View view, Theme theme) {
  const int shades = shades_for(factions, static_cast<int>(states.size()) - 1 - factions, view);
  std::vector<Colour> palette = {background_of(theme)};
  for (int number = 1; number <= factions; ++number) {
    for (int shade = 0; shade < shades; ++shade)
      palette.push_back(shade_in(view, theme, states[number], shade / (shades - 1.0)));
  }
  if (view == View::factions) {
    palette.insert(palette.end(), states.begin() + 1 + factions, states.end());
  } else {
    palette.push_back(ink_of(theme));
  }
  return palette;
}

}  // namespace warlife
