// What a program says has changed since its old saves. `load`, `from_json` and `spawn_json` take a list of these:
//
//   {"parrot", "ship.rum",                        // gone since the save: skip them
//    sloop::renamed("gun", "weapon"),             // a kind
//    sloop::renamed("ship.hands", "ship.crew")}   // a field
#pragma once

namespace sloop {

/// A path is a kind and then fields, with dots between and no indices. It may end in an enumerator or in a variant's
/// alternative.
struct Migration {
    /// Skips what the file has under that path.
    constexpr Migration(const char* skipped) noexcept : from(skipped) {}  // NOLINT(*-explicit-*)

    const char* from;
    /// Null if it is skipped.
    const char* to = nullptr;
};

/// What the file has under `from` is loaded into `to`. Only the last name may differ: a field cannot move.
constexpr Migration renamed(const char* from, const char* to) noexcept {
    Migration migration(from);
    migration.to = to;
    return migration;
}

}  // namespace sloop
