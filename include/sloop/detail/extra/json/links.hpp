// The links of one Parent or Link kind among a document's entities.
// Needs: nlohmann_json
#pragma once

#include "ids.hpp"

namespace sloop::detail::json {

class Links {
public:
    /// `count` is the number of entities.
    bool read(const Ids& ids, const Node& parent_id, std::size_t child, std::size_t count) {
        links_.resize(count);
        links_[child].node = &parent_id;
        return ids.find(parent_id, links_[child].parent);
    }

    /// Reads a list under "attached": the children to attach before the others, in that order.
    bool read_order(const Document& document, const Ids& ids, const Node& list) {
        return read_elements(document, list, [&](const Node& id, std::size_t) {
            std::size_t child = 0;
            if (!ids.find(id, child)) return false;
            // It may have been detached by an edit to the file.
            if (child < links_.size() && links_[child].parent != none && !std::exchange(links_[child].listed, true))
                order_.push_back(child);
            return true;
        });
    }

    /// Returns an entity that is its own ancestor, or `none`. Each walk up stops at a visited entity, so this is
    /// linear.
    [[nodiscard]] std::size_t find_cycle() const {
        Buffer<std::size_t> climbed_from;
        climbed_from.resize(links_.size(), none);
        for (std::size_t start = 0; start < links_.size(); ++start) {
            std::size_t at = start;
            for (; at != none && climbed_from[at] == none; at = links_[at].parent) climbed_from[at] = start;
            if (at != none && climbed_from[at] == start) return at;
        }
        return none;
    }

    [[nodiscard]] const Node& node(std::size_t child) const noexcept { return *links_[child].node; }

    /// Calls `f(child, parent)` in the order of attaching.
    template <class F>
    void each(F f) const {
        for (const std::size_t child : order_) f(child, links_[child].parent);
        for (std::size_t child = 0; child < links_.size(); ++child)
            if (links_[child].parent != none && !links_[child].listed) f(child, links_[child].parent);
    }

private:
    struct Link {
        std::size_t parent = none;
        const Node* node = nullptr;
        bool listed = false;
    };

    Buffer<Link> links_;
    Buffer<std::size_t> order_;
};

}  // namespace sloop::detail::json
