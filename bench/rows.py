"""The rows of the report, in order. To add one, enter its benchmarks in a C++ file and name them here."""

from dataclasses import dataclass, replace
from typing import Optional


@dataclass(frozen=True)
class Row:
    """Compares the benchmark `subject` with the fastest of those that match `against`.

    `against` may hold a `*`. A name that ends in `:counter` stands for that counter, in place of the time.
    The ratio is how many times faster the subject is, and `at_least` is its goal. In a row that is a `cost`, it is
    how many times as long the subject takes, and the goal is `at_most`. `scale` multiplies the other's time, to
    compare populations of different sizes. A `limit` is a goal for the subject's own value. A `witness` runs only so
    that the subject's result is compared with another. `toggles` names two benchmarks of 1,000 toggles, the subject's
    and the other's, and the row then says how many toggles a frame make up for a slower pass. `chart` is the row's
    label in the chart, where two rows with one label share a line.
    """

    title: str
    subject: str
    against: str
    at_least: Optional[float] = None
    at_most: Optional[float] = None
    cost: bool = False
    scale: float = 1
    unit: str = "time"
    limit: Optional[float] = None
    chart: Optional[str] = None
    witness: Optional[str] = None
    toggles: tuple = ()


def versus_entt(title, case, at_least=None, contender="sloop", form="entt*", chart=None):
    return Row(title, f"{case}/{contender}", f"{case}/{form}", at_least=at_least, chart=chart)


def charted(title, case, at_least=None, form="entt*"):
    return versus_entt(title, case, at_least, form=form, chart=title)


def versus_both(title, case, against_entt=None, against_tables=None, counter="", chart=None):
    subject, chart = f"{case}/sloop{counter}", chart or title
    return [Row(f"{title}, against EnTT", subject, f"{case}/entt*{counter}", at_least=against_entt, chart=chart),
            Row(f"{title}, against tables", subject, f"{case}/tables{counter}", at_least=against_tables, chart=chart)]


def tag_on(percent, against_entt=None):
    rows = versus_both(f"a tag on {percent}%", f"tag/{percent}", against_entt)
    return [replace(row, against=f"tag/{percent}/{form}*",
                    toggles=(f"tag_toggles/{percent}/sloop", f"tag_toggles/{percent}/{form}"))
            for row, form in zip(rows, ("entt_group", "tables"))]


def compiling(title, case, at_most=None):
    return cost(f"compile {title}, over the demo", f"compile_{case}/sloop", "compile_pirates/sloop", at_most)


def cost(title, subject, against, at_most=None, scale=1):
    return Row(title, subject, against, at_most=at_most, cost=True, scale=scale)


def linear(title, case, size=100_000, contender="sloop"):
    """At ten times the size, each element may take twice as long, as caches run out. Quadratic work would show 10."""
    larger, usual = (f"{case}/{count}/{contender}" for count in (10 * size, size))
    return cost(f"{title}, {10 * size:,} over ten of {size:,}", larger, usual, 2, scale=10)


def tagging(title, case):
    return cost(f"setting a `Changed` tag, {title}", f"{case}/tagging", f"{case}/plain", 1.5)


def near(title, case, size):
    subject = f"{case}/{size}/sloop"
    return [Row(f"{title}, {size:,}, against nanoflann", subject, f"{case}/{size}/nanoflann*", at_least=3),
            cost(f"{title}, {size:,}, over a cell list", subject, f"{case}/{size}/cell_list*", 1.2)]


def floor(size):
    return cost(f"frame, {size:,}, over branchless arrays", f"frame/{size}/sloop", f"frame/{size}/arrays_branchless",
                1.3)


def aged(title, case):
    return Row(f"frame, 10,000, {title}", f"{case}/10000/sloop", USUAL_FRAME, at_most=1.1, cost=True,
               witness=f"{case}/10000/arrays")


def memory(size):
    return Row(f"memory, {size:,} entities", f"memory/{size}/sloop:bytes", f"memory/{size}/entt*:bytes", cost=True,
               unit="bytes")


def sent(title, case, **goal):
    return Row(f"{title}, over `zstd -19 --patch-from`", f"{case}/save_delta:written", f"{case}/zstd:written",
               cost=True, unit="bytes", **goal)


def handheld(level, name, counter, unit, at_most=None):
    return Row(f"handheld game at `-{level}`, {name}",
               *(f"firmware_handheld_{level}/{side}:{counter}" for side in ("sloop", "arrays")),
               cost=True, unit=unit, at_most=at_most)


def on_chip(title, chip, flash=None, ram=None, instructions=None):
    def row(name, counter, unit, game="sloop", **goal):
        return Row(f"{title}, {name}", *(f"firmware_{chip}/{side}:{counter}" for side in (game, "arrays")),
                   cost=True, unit=unit, **goal)

    return [row("flash", "flash", "bytes", limit=flash), row("flash with a panic hook", "flash", "bytes", "hooked"),
            row("RAM", "ram", "bytes", at_most=ram),
            row("instructions", "instructions", "instructions", at_most=instructions)]


USUAL_FRAME = "frame/10000/sloop"

SECTIONS = {
    "The real frame": [
        *versus_both("real frame, 1,000", "real_frame/1000"),
        *versus_both("real frame, 10,000", "real_frame/10000"),
        *versus_both("real frame, 100,000", "real_frame/100000"),
        *versus_both("its systems alone, 100,000", "real_frame/100000", counter=":systems"),
    ],
    "A still world of 16,384": [
        *versus_both("still world", "still_world", against_tables=0.95),
        *versus_both("still world, mixed", "mixed_still_world", against_tables=0.95),
    ],
    "A small game's frame": [
        *versus_both("frame, 256", "frame/256", 1.5, chart="a small game's frame, 256"),
        versus_entt("frame, 1,000, against EnTT", "frame/1000", 2),
        *versus_both("frame, 10,000", "frame/10000", 3, chart="a small game's frame, 10,000"),
        versus_entt("frame, 100,000, against EnTT", "frame/100000", 5),
        cost("frame, 1,000,000, over ten of 100,000", "frame/1000000/sloop", "frame/100000/sloop", 2, scale=10),
        cost("the same for branchless arrays", "frame/1000000/arrays_branchless", "frame/100000/arrays_branchless",
             scale=10),
        *(floor(size) for size in (10_000, 100_000, 1_000_000)),
        versus_entt("frame, 10,000, by `spawn()` and `add`", "frame/10000", contender="sloop_by_add"),
        cost("slowest frame over the median", "single_frames/10000/sloop:slowest", "single_frames/10000/sloop:median"),
        cost("frame, 10,000, dynamic world over fixed", "frame/10000/sloop_dynamic", USUAL_FRAME, 1.1),
        cost("frame, 10,000, with the extras' headers", "frame/10000/sloop_with_extras", USUAL_FRAME, 1.1),
        versus_entt("frame, 10,000, built `-O0`", "frame_O0/10000", 3, chart="the same, built -O0"),
        versus_entt("frame, 10,000, built `-Og`", "frame_Og/10000", 3),
    ],
    "Empty, full and old worlds": [
        cost("frame, 1,000, in 1,250,000 slots over 1,250", "frame/1000/sloop_nearly_empty", "frame/1000/sloop", 1.2),
        cost("churn, 10,000, in 1,000,000 slots over 12,500", "churn/sloop_nearly_empty", "churn/sloop", 1.2),
        cost("churn, 1,000,000, full world over the usual", "churn/1000000/sloop_full", "churn/1000000/sloop", 1.2),
        versus_entt("frame, 10,000, in a full world", "frame/10000", contender="sloop_full"),
        aged("after a million over after 300", "old_frame"),
        aged("after waves over the usual", "frame_after_waves"),
        versus_entt("frame, 10,000, during waves", "frame_in_waves/10000"),
    ],
    "The scenarios of ecs_bench_suite": [
        charted("insert", "insert", 4),
        charted("simple iteration", "simple_iteration", 3),
        cost("simple iteration, over packed arrays", "simple_iteration/sloop", "simple_iteration/arrays", 1.1),
        cost("simple iteration, dynamic world over fixed", "simple_iteration/sloop_dynamic", "simple_iteration/sloop"),
        versus_entt("fragmented iteration", "fragmented_iteration", 3),
        charted("add and remove", "add_remove", 5),
        versus_entt("schedule", "schedule", 2),
        Row("schedule, on threads", "schedule/wall:sloop_threads", "schedule/wall:entt_threads", at_least=2),
        Row("schedule, on threads against serial", "schedule/wall:sloop_threads", "schedule/wall:sloop"),
        Row("heavy compute, on threads against serial", "heavy_compute/wall:sloop_threads", "heavy_compute/wall:sloop"),
        Row("heavy compute, speed-up against the array's", "heavy_compute/wall:sloop_threads",
            "heavy_compute/wall:at_arrays_gain", at_least=0.9),
        charted("serialise, binary", "serialise_binary", 1.5),
        versus_entt("serialise, text, against a tree", "serialise_text", 1, form="entt_tree"),
        charted("serialise, text, against a stream", "serialise_text", 1, form="entt_streamed"),
    ],
    "Single operations": [
        charted("random fetch", "random_fetch", 1.5),
        charted("churn", "churn", 4),
        charted("toggle a tag", "toggle", 2),
        versus_entt("`query` and `fetch`, against a view's loop", "query_and_fetch", 3),
        versus_entt("range-for, against a view's", "range_for", 3),
        charted("record and restore", "rollback", 20),
        cost("record and restore, capacity 100,000 over 1,000", "rollback/sloop_in_100000", "rollback/sloop_in_1000",
             1.5),
    ],
    "Scattered matches among 65,536": [
        *tag_on(1, 0.3),
        versus_entt("a tag on 1%, against a view", "tag/1", 1, form="entt_view"),
        versus_entt("the same as a `Pool`, against a group", "tag/1", contender="sloop_pool", form="entt_group*"),
        *tag_on(10),
        *tag_on(44),
        versus_entt("32 owners of a pool", "pool_owners", 1),
        charted("a random 44% match", "random_match", 0.9),
        charted("1% left alive", "survivors"),
    ],
    "Finding neighbours, with the build of the grid": [
        *near("`each_within`", "neighbours", 1_000),
        *near("`each_within`", "neighbours", 100_000),
        *near("`each_pair`", "close_pairs", 1_000),
        *near("`each_pair`", "close_pairs", 100_000),
    ],
    "Memory": [memory(size) for size in (256, 10_000, 100_000)],
    "Time to compile": [
        charted("compile the pirate demo", "compile_pirates", 4),
        compiling("six passes at `-O0`", "passes"),
        compiling("`save`, `load` and `checksum` at `-O0`", "saves_O0"),
        compiling("`save`, `load` and `checksum` at `-O2`", "saves_O2"),
        compiling("`spawn_json` at `-O0`", "spawn_json"),
        cost("compile a `remove` with an observer of another kind, over none", "compile_remove_observed/sloop",
             "compile_remove/sloop", 1.1),
        compiling("200 kinds and use all", "200_kinds", 8),
    ],
    "Firmware: the handheld game, on a Cortex-M0": [
        handheld("Os", "flash", "flash", "bytes", 1.5),
        *(handheld(level, "flash", "flash", "bytes", 2.5) for level in ("O2", "O3", "Og")),
        handheld("Os", "RAM", "ram", "bytes"),
        handheld("Os", "instructions", "instructions", "instructions", 1.1),
        handheld("O2", "instructions", "instructions", "instructions"),
    ],
    "Firmware: a game of five kinds, at `-Os`": [
        *on_chip("Cortex-M4", "cortex-m4", 2048, 1.1, 1.25), *on_chip("Cortex-M0", "cortex-m0")],
    "Deltas of a game of 53 kinds": [
        sent("a frame's delta, 5,000 entities", "send_frame", at_most=1),
        sent("one changed float among 1,000", "send_one_float", limit=64),
        sent("no change", "send_nothing", limit=40),
        cost("`save_delta` of that frame, over `save`", "send_frame/save_delta", "battle/save", 1),
        Row("`save_delta` of that frame, against zstd", "send_frame/save_delta", "send_frame/zstd"),
        cost("`load_delta` of that frame, over `load`", "send_frame/load_delta", "battle/load"),
        cost("`Rewind::record`, over `History::record`", "send_frame/rewind", "battle/record"),
    ],
    "Extras": [
        linear("link children", "link_children"),
        linear("unlink children", "unlink_children"),
        linear("destroy children", "destroy_children"),
        linear("build a chain", "build_chain"),
        linear("destroy a chain", "destroy_chain"),
        linear("link sources to one target, by index", "link_sources"),
        linear("relink them", "relink_sources"),
        linear("destroy them", "destroy_sources"),
        linear("destroy their target", "destroy_target"),
        Row("`find` among 100,000 ids in a row, against `std::unordered_map`", "find_serial/sloop",
            "find_serial/unordered_map", at_least=1),
        Row("`find` among 100,000 random ids, against `std::unordered_map`", "find_random/sloop",
            "find_random/unordered_map", at_least=1),
        linear("`append`", "append"),
        # The logarithm of 100,000 is 1.25 times that of 10,000.
        cost("`each_sorted`, 100,000 over n log n from 10,000", "each_sorted/100000/sloop", "each_sorted/10000/sloop",
             2, scale=12.5),
        Row("`Computed`, 100,000, unchanged against written", "computed/100000/unchanged", "computed/100000/written"),
        tagging("10,000", "changed/10000"),
        tagging("100,000", "changed/100000"),
        tagging("a random half of 10,000", "changed_half/10000"),
        tagging("10,000 in a dynamic world", "changed_dynamic/10000"),
        cost("serialise, text, 10,000 over ten of 1,000", "serialise_text/10000/sloop", "serialise_text/sloop", 2,
             scale=10),
        linear("`save`", "snapshot", contender="save"),
        linear("`load`", "snapshot", contender="load"),
        cost("`checksum` of 53 kinds, over `record`", "battle/checksum", "battle/record", 1),
        cost("`save` of 53 kinds, over `record`", "battle/save", "battle/record"),
        cost("`load` of 53 kinds, over `record`", "battle/load", "battle/record"),
    ],
}
