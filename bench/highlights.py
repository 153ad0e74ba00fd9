"""The rows that the manual and the README show, and their wording there. A row is named by its title in rows.py."""

# For each line of the table: its description, its row against EnTT, and its row against tables or None.
AGAINST_PEERS = [
    ("One frame of a game with 48 kinds, 20 systems and 1,000 entities",
     "real frame, 1,000, against EnTT", "real frame, 1,000, against tables"),
    ("The same with 10,000 entities", "real frame, 10,000, against EnTT", "real frame, 10,000, against tables"),
    ("The same with 100,000 entities", "real frame, 100,000, against EnTT", "real frame, 100,000, against tables"),
    ("One frame of a small game, with 7 kinds and 256 entities", "frame, 256, against EnTT",
     "frame, 256, against tables"),
    ("The small game with 10,000 entities, in a debug build", "frame, 10,000, built `-O0`", None),
    ("Seven systems on 16,384 entities that never gain or lose a component", "still world, against EnTT",
     "still world, against tables"),
    ("Spawn 10,000 entities with four components", "insert", None),
    ("Destroy a random entity and spawn another, 1,000 times", "churn", None),
    ("Add a component to 10,000 entities, and remove it", "add and remove", None),
    ("Read a component by handle, 10,000 times in random order", "random fetch", None),
    ("Visit the 1% of 65,536 entities that have a tag", "a tag on 1%, against EnTT", "a tag on 1%, against tables"),
    ("Visit the 44% that have a tag", "a tag on 44%, against EnTT", "a tag on 44%, against tables"),
    ("Record a world of 240 entities and roll it back", "record and restore", None),
    ("Save and load 1,000 entities in binary", "serialise, binary", None),
    ("Save and load them as JSON", "serialise, text, against a stream", None),
    ("Compile an 80-line program", "compile the pirate demo", None),
]

# For each line of the second table: its description, its row, and the name of what that row compares with.
OTHERS = [
    ("Memory of the small game with 256 entities", "memory, 256 entities", "EnTT"),
    ("The same with 100,000 entities", "memory, 100,000 entities", "EnTT"),
    ("Build a `Grid` of 100,000 points, and find each one's neighbours", "`each_within`, 100,000, against nanoflann",
     "nanoflann"),
    ("`find` each of 100,000 random ids", "`find` among 100,000 random ids, against `std::unordered_map`",
     "`std::unordered_map`"),
    ("Size of one frame's delta, with 5,000 entities", "a frame's delta, 5,000 entities, over `zstd -19 --patch-from`",
     "`zstd -19 --patch-from`"),
]


def headlines(ratio, value):
    """The README's list. `ratio(title)` gives a row's ratio, and `value(title)` sloop's own figure in it."""
    sizes = "1,000", "10,000", "100,000"
    entt = [ratio(f"real frame, {size}, against EnTT") for size in sizes]
    tables = [1 / ratio(f"real frame, {size}, against tables") for size in sizes]
    return [
        f"A frame of a game with 48 kinds runs {entt[0]:.1f}, {entt[1]:.1f} and {entt[2]:.1f} times as fast as on EnTT, "
        "at 1,000, 10,000 and 100,000 entities, with all of sloop's checks on.",
        f"EnTT is not the fastest design. The same frame takes {min(tables):.1f} to {max(tables):.1f} times as long on "
        "sloop as on hand-written archetype tables with no checks. Tables do best in a world that hardly changes, and "
        "where a query's matches are few and scattered.",
        f"A world of 100,000 entities takes {ratio('memory, 100,000 entities'):.0%} of EnTT's memory.",
        f"A handheld game of 20 kinds takes {value('handheld game at `-Os`, flash') / 1024:.1f} KiB of flash and "
        f"{value('handheld game at `-Os`, RAM') / 1024:.1f} KiB of RAM on a Cortex-M0, with no heap. That is "
        f"{ratio('handheld game at `-Os`, flash'):.1f} times the flash of the same game on plain arrays.",
    ]
