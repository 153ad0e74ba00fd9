#include "canvas.hpp"

#include <cmath>

namespace broadside {
namespace {

/// A character, then its strokes: points as two digits, on a grid 0 to 4 across and 0 to 6 down.
constexpr std::string_view glyphs[] = {
    "A060110304146 0343",
    "B06003041423303 3344453606",
    "C4130100105163645",
    "D06003041453606",
    "E40000646 0333",
    "F400006 0333",
    "G41301001051636454323",
    "H0006 4046 0343",
    "I1030 2026 1636",
    "J4045361605",
    "K0006 401346 0313",
    "L000646",
    "M0600234046",
    "N06004640",
    "O103041453616050110",
    "P06003041423303",
    "Q103041453616050110 2446",
    "R06003041423303 2346",
    "S413010010213334445361605",
    "T0040 2026",
    "U000516364540",
    "V002640",
    "W0016233640",
    "X0046 4006",
    "Y002340 2326",
    "Z00400646",
    "0103041453616050110",
    "1112026 1636",
    "20110304142050646",
    "3011030414233 13334445361605",
    "436300444",
    "5400003334445361605",
    "630100105163645443303",
    "7004016",
    "81302011030414233130405163645443323",
    "91636454130100102134342",
    "+0343 2125",
    "-1333",
    "/0640",
    ".2526",
    ",2517",
    "_0646",
    ":2122 2425",
    "<301336",
};

std::size_t sides_for(float radius) {
    return static_cast<std::size_t>(clamp(6 + radius * 0.6F, 6, 48));
}

Vec2 corner_of(std::size_t side, std::size_t sides) {
    return direction(6.2831853F * static_cast<float>(side) / static_cast<float>(sides));
}

}  // namespace

Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<std::uint8_t>(static_cast<float>(colour.a) * clamp(opacity, 0, 1));
    return colour;
}

Colour mixed(Colour from, Colour to, float part) {
    const auto mix = [part](float a, float b) { return static_cast<std::uint8_t>(a + (b - a) * clamp(part, 0, 1)); };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

Vec2 direction(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

bool Canvas::shows(Vec2 at, float radius) const {
    const Vec2 seen = at - origin;
    return seen.x > -radius && seen.y > -radius && seen.x < width + radius && seen.y < height + radius;
}

void Canvas::triangle(Vertex a, Vertex b, Vertex c) {
    if (size_ + 3 > capacity) return;
    for (const Vertex& vertex : {a, b, c}) vertices_[size_++] = {vertex.at - origin, vertex.colour};
}

void Canvas::quad(Vertex a, Vertex b, Vertex c, Vertex d) {
    triangle(a, b, c);
    triangle(a, c, d);
}

void Canvas::box(Vec2 corner, Vec2 size, Colour top, Colour bottom) {
    quad({corner, top}, {corner + Vec2{size.x, 0}, top}, {corner + size, bottom}, {corner + Vec2{0, size.y}, bottom});
}

void Canvas::fan(Vertex centre, std::span<const Vec2> outline, Colour edge, float blur) {
    const std::size_t count = outline.size();
    const auto outside = [&](std::size_t i) {
        const Vec2 at = outline[i % count];
        const Vec2 normal = starboard(unit(unit(outline[(i + 1) % count] - at) + unit(at - outline[(i - 1) % count])));
        return Vertex{at + normal * (dot(normal, at - centre.at) < 0 ? -blur : blur), faded(edge, 0)};
    };
    Vertex from = outside(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vertex a{outline[i], edge};
        const Vertex b{outline[(i + 1) % count], edge};
        const Vertex to = outside(i + 1);
        triangle(centre, a, b);
        quad(a, b, to, from);
        from = to;
    }
}

void Canvas::disc(Vec2 at, float radius, Colour colour, float blur) {
    if (!shows(at, radius + blur)) return;
    const std::size_t sides = sides_for(radius + blur / 3);
    Vec2 a{1, 0};
    for (std::size_t side = 1; side <= sides; ++side) {
        const Vec2 b = corner_of(side, sides);
        triangle({at, colour}, {at + a * radius, colour}, {at + b * radius, colour});
        quad({at + a * radius, colour}, {at + b * radius, colour}, {at + b * (radius + blur), faded(colour, 0)},
             {at + a * (radius + blur), faded(colour, 0)});
        a = b;
    }
}

void Canvas::ring(Vec2 at, float radius, float thickness, Colour colour) {
    if (!shows(at, radius + thickness)) return;
    const std::size_t sides = sides_for(radius * 2);
    for (std::size_t side = 0; side < sides; ++side) {
        const Vec2 a = corner_of(side, sides);
        const Vec2 b = corner_of(side + 1, sides);
        for (const float rim : {radius - thickness, radius + thickness})
            quad({at + a * radius, colour}, {at + b * radius, colour}, {at + b * rim, faded(colour, 0)},
                 {at + a * rim, faded(colour, 0)});
    }
}

void Canvas::line(Vec2 from, Vec2 to, float thickness, Colour colour) {
    const Vec2 along = unit(to - from) * (thickness * 0.25F);
    const Vec2 across = starboard(unit(to - from));
    const auto strip = [&](float a, Colour at_a, float b, Colour at_b) {
        quad({from - along + across * a, at_a}, {to + along + across * a, at_a}, {to + along + across * b, at_b},
             {from - along + across * b, at_b});
    };
    const float half = thickness / 2 - 0.5F;
    strip(-half - 1.1F, faded(colour, 0), -half, colour);
    strip(-half, colour, half, colour);
    strip(half, colour, half + 1.1F, faded(colour, 0));
}

void Canvas::text(Vec2 at, float size, Colour colour, std::string_view words, float align) {
    const float cell = size / 6;
    at.x -= align * (static_cast<float>(words.size()) * 5.8F - 1.8F) * cell;
    const auto point = [&](std::string_view digits) {
        return at + Vec2{static_cast<float>(digits[0] - '0') * 0.9F, static_cast<float>(digits[1] - '0')} * cell;
    };
    for (const char letter : words) {
        for (const std::string_view glyph : glyphs) {
            if (glyph[0] != letter) continue;
            for (std::size_t i = 1; i + 3 < glyph.size(); i += 2) {
                if (glyph[i + 2] == ' ') ++i;
                else line(point(glyph.substr(i)), point(glyph.substr(i + 2)), 0.5F + size / 9, colour);
            }
        }
        at.x += 5.8F * cell;
    }
}

}  // namespace broadside
