// What checks/migration.py does with each pair of layouts that it generates. It prints only what goes wrong.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <sloop/json.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/snapshot.hpp>

enum class Kind { thing };

template <class T>
using WorldOf = sloop::World<sloop::Layout<sloop::Singleton<Kind::thing, T>>, 1>;

/// The saves of `saved` must load as `expected`, or be refused with a message that has `refusal`, if there is one.
template <class Old, class New>
void try_pair(const char* label, const Old& saved, const New& expected, const std::string& refusal,
              const sloop::Migration (&migrations)[1]) {
    WorldOf<Old> before;
    before.template fetch<Kind::thing>() = saved;
    std::vector<std::byte> bytes(sloop::snapshot_size(before));
    if (!sloop::save(before, bytes)) std::printf("%s: it was not saved\n", label);

    WorldOf<New> wanted;
    wanted.template fetch<Kind::thing>() = expected;
    for (const bool as_text : {false, true}) {
        WorldOf<New> after;
        const sloop::Result result = as_text ? sloop::from_json(after, sloop::to_json(before), migrations)
                                             : sloop::load(after, bytes, migrations);
        const std::string message = result.message();
        const bool right = refusal.empty() ? !!result : !result && message.find(refusal) != std::string::npos;
        if (!right || sloop::checksum(after) != sloop::checksum(wanted))
            std::printf("%s: %s\n%s%s", label, message.c_str(), sloop::to_json(before).c_str(),
                        sloop::to_json(after).c_str());
    }
}
