// Smooth-edged shapes and lettering, as one fixed array of triangles that any graphics API can draw.
#pragma once

#include <span>
#include <string_view>

#include "world.hpp"

namespace broadside {

struct Vertex {
    Vec2 at;
    Colour colour;
};

Colour faded(Colour colour, float opacity);
Colour mixed(Colour from, Colour to, float part);
Vec2 direction(float angle);

/// It takes megabytes, so keep it off the stack. Triangles beyond its capacity are not drawn.
class Canvas {
public:
    static constexpr float height = 720;
    static constexpr std::size_t capacity = 240'000;

    float width = 1280;
    Vec2 origin;  ///< the point that is drawn at the top left

    void clear() { size_ = 0; }
    [[nodiscard]] std::span<const Vertex> vertices() const { return {vertices_, size_}; }
    [[nodiscard]] bool shows(Vec2 at, float radius) const;

    void triangle(Vertex a, Vertex b, Vertex c);
    void quad(Vertex a, Vertex b, Vertex c, Vertex d);
    void box(Vec2 corner, Vec2 size, Colour top, Colour bottom);

    /// A triangle fan, so no line from `centre` to the outline may cross it. The edge fades out over `blur`.
    void fan(Vertex centre, std::span<const Vec2> outline, Colour edge, float blur = 1.2F);
    void disc(Vec2 at, float radius, Colour colour, float blur = 1.2F);
    void ring(Vec2 at, float radius, float thickness, Colour colour);
    void line(Vec2 from, Vec2 to, float thickness, Colour colour);

    /// Capitals, digits and a few signs, `size` high. `align` is 0 for left, 0.5 for centred and 1 for right.
    void text(Vec2 at, float size, Colour colour, std::string_view words, float align = 0);

private:
    Vertex vertices_[capacity];
    std::size_t size_ = 0;
};

}  // namespace broadside
