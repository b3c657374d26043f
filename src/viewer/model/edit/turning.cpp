#include "viewer/model/edit/turning.hpp"

#include "core/cells/rectangles.hpp"
#include "viewer/model/edit/brush.hpp"
#include "viewer/model/edit/clip.hpp"
#include "world/explanation.hpp"

namespace warlife::viewer {

Rect turned_place(Rect selection, Symmetry symmetry, Size world, Edges edges) {
  check_clip_size(selection.size());
  if (!symmetry.transpose) return selection;
  const int shift = (selection.width - selection.height) / 2;
  const Rect place{selection.x + shift, selection.y - shift, selection.height, selection.width};
  if (!range_of(world, edges).contains(edges == Edges::wrap ? Rect::of(place.size()) : place))
    throw InputError("Turned, the selection would not fit the world here. Lift it to turn it and move it.");
  if (edges != Edges::wrap) return place;
  return {wrap(place.x, world.width), wrap(place.y, world.height), place.width, place.height};
}

Event turning_event(const World& world, Rect selection, Symmetry symmetry) {
  const Rect place = turned_place(selection, symmetry, world.size(), world.edges());
  Event event;
  lay_empty(selection, world.size(), world.edges(), event);
  const Patch turned = transformed(read_around(world, selection), symmetry);
  lay(turned, place.corner(), Placement::Mode::overlay, world.size(), world.edges(), event);
  return event;
}

}  // namespace warlife::viewer
