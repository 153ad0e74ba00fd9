// The top level of a document, and the part of a save that decides its handles. Neither depends on the layout.
// Needs: nlohmann_json
#pragma once

#include "../../state/slot_table.hpp"
#include "../rebuild/file_limits.hpp"
#include "ids.hpp"

namespace sloop::detail::json {

inline constexpr unsigned present_format = 2;

/// A document with `generations` is a save; any other is a level.
struct Outline {
    const Node* entities = nullptr;
    const Node* singletons = nullptr;
    const Node* attached = nullptr;
    /// Maps the path of each enum and variant in a save to the index of the node that lists its names.
    std::unordered_map<std::string_view, std::size_t> enumerators;
    std::uint64_t format = 1;
    bool is_save = false;
    std::uint64_t capacity = 0;
    Buffer<std::uint32_t> generations;
    Buffer<BundleKey> lanes;
    Buffer<std::uint8_t> blocks;

    bool read(const Document& document) {
        const Node& root = document.root();
        const auto member = [&](const char* name, auto f) { return read_member(document, root, name, f); };
        const auto part = [&](NodeType type, const Node*& found) {
            return [&document, type, &found](const Node& node) { return expect(document, *(found = &node), type); };
        };
        const auto numbers = [&](auto& all) {
            return [&document, &all](const Node& node) {
                return read_elements(document, node, [&](const Node& element, std::size_t) {
                    return read_unsigned(document, element, all.push_back());
                });
            };
        };
        const auto each_name = [](Nearest& nearest) {
            for (const char* name : {"entities", "singletons", "attached", "format", "capacity", "generations", "lanes",
                                     "blocks", "enumerators"})
                nearest(name);
        };
        return expect(document, root, NodeType::object) &&
               member("format", [&](const Node& node) { return read_format(document, node); }) &&
               member("capacity", [&](const Node& node) { return read_unsigned(document, node, capacity); }) &&
               member("generations", [&](const Node& node) { return is_save = numbers(generations)(node); }) &&
               member("lanes", numbers(lanes)) && member("blocks", numbers(blocks)) &&
               member("entities", part(NodeType::array, entities)) &&
               member("singletons", part(NodeType::object, singletons)) &&
               member("enumerators", [&](const Node& node) { return read_enumerators(document, node); }) &&
               member("$schema", [&](const Node& node) { return expect(document, node, NodeType::string); }) &&
               member("attached", part(NodeType::object, attached)) &&
               refuse_the_rest(document, root, Error::mismatch, "key", each_name) &&
               (entities != nullptr || document.fail(root, Error::mismatch, "the key \"entities\" is missing"));
    }

    /// Whether the slots fit a table of that capacity and handle type.
    bool fits(std::size_t slot_count, const Type& handle, Failure& failure) const {
        if (!check_capacity(std::max<std::uint64_t>(capacity, generations.size()), slot_count, failure)) return false;
        for (Slot slot = 0; slot < generations.size(); ++slot)
            if (!check_handle(handle, slot, generations[slot], failure)) return failure.in_field("generations");
        for (const std::size_t lane : blocks)
            if (lane >= lanes.size()) return failure.fail(Error::corrupt, R"("lanes" and "blocks" do not agree)");
        return true;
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
    bool read_format(const Document& document, const Node& node) {
        if (!read_unsigned(document, node, format)) return false;
        if (format == 0) return document.fail(node, Error::mismatch, "formats start at 1");
        return format <= present_format ||
               document.fail(node, Error::newer_format, "the text has the newer format ", format,
                             ", and this sloop reads up to ", std::uint64_t{present_format});
    }

    bool read_enumerators(const Document& document, const Node& object) {
        if (!expect(document, object, NodeType::object)) return false;
        for (const Node& list : object) {
            if (!expect(document, list, NodeType::object)) return false;
            if (list.size > most_enumerators) return document.fail(list, Error::past_limit, "there are too many names");
            if (!enumerators.emplace(document.key(list), static_cast<std::size_t>(&list - &document.root())).second)
                return refuse_duplicate(document, list);
        }
        return true;
    }
};

}  // namespace sloop::detail::json
