// Lets snapshots, checksums, JSON and tools take GLM's vectors, quaternions and matrices. Include it wherever a world
// that holds one is saved or inspected. A vector or a quaternion is a structure of `x`, `y`, `z` and `w`, in that order
// however GLM is configured, and a matrix is an array of its columns.
// Needs: glm
#pragma once

#include "detail/base/enter.hpp"

#include <cstddef>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "detail/extra/reflect/forms.hpp"

namespace sloop::detail {

template <class T, glm::qualifier precision>
struct MemberList<glm::vec<1, T, precision>> {
    using Types = List<T>;
    static constexpr Position positions[] = {{"x", 0}};
};

template <class T, glm::qualifier precision>
struct MemberList<glm::vec<2, T, precision>> {
    using Types = List<T, T>;
    static constexpr Position positions[] = {{"x", 0}, {"y", sizeof(T)}};
};

template <class T, glm::qualifier precision>
struct MemberList<glm::vec<3, T, precision>> {
    using Types = List<T, T, T>;
    static constexpr Position positions[] = {{"x", 0}, {"y", sizeof(T)}, {"z", 2 * sizeof(T)}};
};

template <class T, glm::qualifier precision>
struct MemberList<glm::vec<4, T, precision>> {
    using Types = List<T, T, T, T>;
    static constexpr Position positions[] = {{"x", 0}, {"y", sizeof(T)}, {"z", 2 * sizeof(T)}, {"w", 3 * sizeof(T)}};
};

template <class T, glm::qualifier precision>
struct MemberList<glm::qua<T, precision>> {
    using Quaternion = glm::qua<T, precision>;
    using Types = List<T, T, T, T>;
    static constexpr Position positions[] = {{"x", offsetof(Quaternion, x)},
                                             {"y", offsetof(Quaternion, y)},
                                             {"z", offsetof(Quaternion, z)},
                                             {"w", offsetof(Quaternion, w)}};
};

template <glm::length_t columns, glm::length_t rows, class T, glm::qualifier precision>
struct ArrayOf<glm::mat<columns, rows, T, precision>> {
    using value_type = glm::vec<rows, T, precision>;
    static constexpr std::size_t size = columns;
};

}  // namespace sloop::detail

#include "detail/base/leave.hpp"
