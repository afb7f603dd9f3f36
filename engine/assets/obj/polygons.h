/* Cuts polygons into triangles. tinyobjloader's own way covers the hollows of concave ones. */
#ifndef WN_ASSETS_OBJ_POLYGONS_H
#define WN_ASSETS_OBJ_POLYGONS_H

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <stddef.h>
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
    double turn(size_t a, size_t b, size_t c) const;
    bool is_ear(size_t corner, size_t *budget) const;

    std::vector<std::array<double, 2>> flat_; /* counter-clockwise */
    std::vector<uint16_t> before_, after_, hollows_;
};

/* Along the largest axis of Newell's normal. */
inline void wn_polygon::flatten() {
    const std::array<double, 3> origin = corners[0];
    double normal[3] = {};
    for (size_t i = 0; i < 3 * corners.size(); i++) {
        const auto &a = corners[i / 3], &b = corners[(i / 3 + 1) % corners.size()];
        const size_t x = (i + 1) % 3, y = (i + 2) % 3;
        normal[i % 3] += (a[x] - b[x]) * ((a[y] - origin[y]) + (b[y] - origin[y]));
    }
    const auto axis = static_cast<size_t>(
        std::max_element(normal, normal + 3,
                         [](double a, double b) { return std::fabs(a) < std::fabs(b); }) -
        normal);
    const size_t x = (axis + (normal[axis] < 0 ? 2 : 1)) % 3, y = 3 - axis - x;
    flat_.clear();
    for (const auto &corner : corners) {
        flat_.push_back({corner[x] - origin[x], corner[y] - origin[y]});
    }
}

/* Above 0 for a turn to the left. */
inline double wn_polygon::turn(size_t a, size_t b, size_t c) const {
    return (flat_[b][0] - flat_[a][0]) * (flat_[c][1] - flat_[a][1]) -
           (flat_[b][1] - flat_[a][1]) * (flat_[c][0] - flat_[a][0]);
}

/* A corner that lies on another, as at the slit to a hole, is in no ear's way. */
inline bool wn_polygon::is_ear(size_t corner, size_t *budget) const {
    const size_t a = before_[corner], c = after_[corner];
    if (turn(a, corner, c) <= 0) {
        return flat_[a] == flat_[corner] || flat_[a] == flat_[c];
    }
    *budget -= std::min(*budget, hollows_.size());
    return std::none_of(hollows_.begin(), hollows_.end(), [&](size_t other) {
        return after_[before_[other]] == other && turn(a, corner, other) >= 0 &&
               turn(corner, c, other) >= 0 && turn(c, a, other) >= 0 && flat_[other] != flat_[a] &&
               flat_[other] != flat_[corner] && flat_[other] != flat_[c];
    });
}

/* By clipping ears. Once none is found, or the search has cost too much, any corner will do. */
inline bool wn_polygon::cut() {
    const size_t count = corners.size();
    triangles.clear();
    if (count == 3) {
        triangles.push_back({0, 1, 2});
        return true;
    }
    flatten();
    before_.resize(count);
    after_.resize(count);
    hollows_.clear();
    for (size_t i = 0; i < count; i++) {
        before_[i] = static_cast<uint16_t>((i + count - 1) % count);
        after_[i] = static_cast<uint16_t>((i + 1) % count);
        if (turn(before_[i], i, after_[i]) <= 0) {
            hollows_.push_back(static_cast<uint16_t>(i));
        }
    }
    size_t budget = 4 * count * count + (1 << 24), misses = 0;
    double covered = 0, overlap = 0;
    for (uint16_t corner = 1; triangles.size() + 2 < count;) {
        const size_t left = count - triangles.size();
        if (left > 3 && misses < left && budget > 0 && !is_ear(corner, &budget)) {
            misses++;
            corner = after_[corner];
            continue;
        }
        misses = misses < left ? 0 : misses;
        triangles.push_back({before_[corner], corner, after_[corner]});
        const double area = turn(before_[corner], corner, after_[corner]);
        (area > 0 ? covered : overlap) += std::fabs(area);
        after_[before_[corner]] = after_[corner];
        before_[after_[corner]] = before_[corner];
        corner = before_[corner]; /* only its neighbours can have become ears */
    }
    return overlap <= 1e-4 * covered;
}

#endif
