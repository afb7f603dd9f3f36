/* Cuts polygons into triangles. tinyobjloader's own way covers the hollows of concave ones. */
#ifndef WN_ASSETS_OBJ_POLYGONS_H
#define WN_ASSETS_OBJ_POLYGONS_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

/* Keeps its memory from one polygon to the next. */
class wn_polygon {
  public:
    std::vector<std::array<double, 3>> corners;
    std::vector<std::array<uint16_t, 3>> triangles; /* of `corners`: two fewer than those */

    /* False if some triangles overlap, since the outline crosses itself or is too intricate. */
    bool cut();

  private:
    void flatten();
    double turn(std::size_t a, std::size_t b, std::size_t c) const;
    bool is_ear(std::size_t corner, std::size_t *budget) const;

    std::vector<std::array<double, 2>> flat_; /* counter-clockwise */
    std::vector<uint16_t> before_, after_, hollows_;
};

#endif
