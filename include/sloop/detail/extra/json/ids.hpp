// The ids by which a document's entities name each other.
// Needs: nlohmann_json
#pragma once

#include <unordered_map>

#include "numbers.hpp"

namespace sloop::detail::json {

/// How a document is being read. `save_as_level` is a save that is given to `spawn_json`, and so gets new handles.
enum class Reading { level, save_as_level, save };

/// Entities are numbered by their place in the document.
class Ids {
public:
    Ids(const Document& document, Reading reading, std::size_t count, const Type& handle)
        : handles(count),
          document_(document),
          reading_(reading),
          last_generation_(~std::uint32_t{0} >> (32 - handle.count)) {}

    [[nodiscard]] bool in_save() const noexcept { return reading_ != Reading::level; }
    [[nodiscard]] bool keeps_handles() const noexcept { return reading_ == Reading::save; }

    bool declare(const Node& id, std::size_t entity) {
        return expect_id(id) &&
               (entities_.emplace(document_.text(id), entity).second ||
                document_.fail(id, Error::mismatch, "duplicate id ", quoted(document_.text(id)).c_str()));
    }

    bool find(const Node& id, std::size_t& entity) const {
        if (!expect_id(id)) return false;
        const auto found = entities_.find(document_.text(id));
        if (found != entities_.end()) {
            entity = found->second;
            return true;
        }
        Nearest nearest(document_.text(id));
        for (const auto& known : entities_) nearest(known.first);
        return document_.fail(id, Error::mismatch, "no entity has the id ", quoted(document_.text(id)).c_str(),
                              nearest.hint().c_str());
    }

    /// Turns an id into a handle. A save may hold stale handles, which stay as they are if it keeps its handles, and
    /// otherwise become null.
    bool resolve(const Node& id, HandleParts& handle) const {
        handle = {};
        if (id.type == NodeType::null) return true;
        if (HandleParts written; in_save() && parse_handle(document_.text(id), written)) {
            if (keeps_handles()) handle = written;
            if (keeps_handles() || !entities_.contains(document_.text(id))) return true;
        }
        std::size_t entity = 0;
        if (!find(id, entity)) return false;
        // While checking, an entity has no slot yet. It gets a unique placeholder, so that the keys of a map stay
        // distinct.
        handle = handles[entity].generation != 0 ? handles[entity]
                                                 : HandleParts{static_cast<std::uint32_t>(entity), last_generation_};
        return true;
    }

    /// Each entity's handle, which is null until it has a slot.
    Buffer<HandleParts> handles;

private:
    [[nodiscard]] bool expect_id(const Node& id) const {
        return id.type == NodeType::number || expect(document_, id, NodeType::string);
    }

    const Document& document_;
    Reading reading_;
    std::uint32_t last_generation_;
    std::unordered_map<std::string_view, std::size_t> entities_;
};

}  // namespace sloop::detail::json
