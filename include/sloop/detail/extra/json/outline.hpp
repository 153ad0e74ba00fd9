// The top level of a document, and the part of a save that decides its handles. Neither depends on the layout.
// Needs: nlohmann_json
#pragma once

#include "../../state/slot_table.hpp"
#include "../rebuild/file_limits.hpp"
#include "ids.hpp"

namespace sloop::detail::json {

inline constexpr unsigned format = 1;

/// A document with `generations` is a save; any other is a level.
struct Outline {
    const Node* entities = nullptr;
    const Node* singletons = nullptr;
    const Node* attached = nullptr;
    bool is_save = false;
    std::uint64_t capacity = 0;
    std::vector<std::uint32_t> generations;
    std::vector<BundleKey> lanes;
    std::vector<std::uint8_t> blocks;

    bool read(const Document& document) {
        const Node& root = document.root();
        const auto member = [&](const char* name, auto f) { return read_member(document, root, name, f); };
        const auto part = [&](Type type, const Node*& found) {
            return [&document, type, &found](const Node& node) { return expect(document, *(found = &node), type); };
        };
        const auto numbers = [&](auto& all) {
            return [&document, &all](const Node& node) {
                return read_elements(document, node, [&](const Node& element, std::size_t) {
                    return read_integer(document, element, all.emplace_back());
                });
            };
        };
        const auto each_name = [](Nearest& nearest) {
            for (const char* name :
                 {"entities", "singletons", "attached", "format", "capacity", "generations", "lanes", "blocks"})
                nearest(name);
        };
        return expect(document, root, Type::object) &&
               member("format", [&](const Node& node) { return read_format(document, node); }) &&
               member("capacity", [&](const Node& node) { return read_integer(document, node, capacity); }) &&
               member("generations", [&](const Node& node) { return is_save = numbers(generations)(node); }) &&
               member("lanes", numbers(lanes)) && member("blocks", numbers(blocks)) &&
               member("entities", part(Type::array, entities)) &&
               member("singletons", part(Type::object, singletons)) &&
               member("$schema", [&](const Node& node) { return expect(document, node, Type::string); }) &&
               member("attached", part(Type::object, attached)) &&
               refuse_the_rest(document, root, Error::mismatch, "key", each_name) &&
               (entities != nullptr || document.fail(root, Error::mismatch, "the key \"entities\" is missing"));
    }

    /// Whether the slots fit a table of that capacity and handle type.
    template <class Entity>
    bool fits(std::size_t slot_count, Failure& failure) const {
        if (!check_capacity(std::max<std::uint64_t>(capacity, generations.size()), slot_count, failure)) return false;
        for (Slot slot = 0; slot < generations.size(); ++slot)
            if (Entity entity; !fit_handle(slot, generations[slot], entity, failure))
                return failure.in_field("generations");
        const bool in_lanes =
            std::all_of(blocks.begin(), blocks.end(), [&](std::size_t lane) { return lane < lanes.size(); });
        return in_lanes || failure.fail(Error::corrupt, R"("lanes" and "blocks" do not agree)");
    }

    /// The generations of one block.
    [[nodiscard]] SavedBlock block(std::size_t index) const noexcept {
        SavedBlock saved;
        const Slot base = index * block_size;
        for (Slot slot = base; slot < generations.size() && slot < base + block_size; ++slot)
            saved.generations[slot - base] = generations[slot];
        return saved;
    }

private:
    static bool read_format(const Document& document, const Node& node) {
        std::uint64_t found = 0;
        if (!read_integer(document, node, found)) return false;
        if (found == 0) return document.fail(node, Error::mismatch, "formats start at 1");
        return found <= format || document.fail(node, Error::newer_format, "the text has the newer format ", found,
                                                ", and this sloop reads up to ", std::uint64_t{format});
    }
};

}  // namespace sloop::detail::json
