google_benchmark = dependency('benchmark', required: get_option('benchmarks'))
if not google_benchmark.found()
  subdir_done()
endif

entt = dependency('entt', required: false, include_type: 'system')
if not entt.found()
  warning('EnTT was not found, so the benchmarks will run without it. Put its entt.pc on PKG_CONFIG_PATH.')
endif

bench_json = dependency('nlohmann_json', required: false, include_type: 'system')
if not bench_json.found()
  warning('nlohmann_json was not found, so the benchmarks will run without the text format.')
endif

nanoflann = cpp.has_header('nanoflann.hpp') and get_option('cpp_eh') != 'none'
if not nanoflann
  warning('nanoflann was not found, or exceptions are off and it needs them, so the benchmarks will run without it.')
endif

zstd = dependency('libzstd', required: false, include_type: 'system')
if not zstd.found()
  warning('zstd was not found, so the benchmarks will run without it.')
endif

bench_openmp = dependency('openmp', required: false)
if not bench_openmp.found()
  warning('OpenMP was not found, so the benchmarks will run without threads.')
endif

# Results are compared bit for bit, so no contender may fuse a multiplication with an addition.
bench_args = cpp.get_supported_arguments('-ffp-contract=off') + [
  '-DBENCH_ENTT=@0@'.format(entt.found().to_int()),
  '-DBENCH_NANOFLANN=@0@'.format(nanoflann.to_int()),
  '-DBENCH_ZSTD=@0@'.format(zstd.found().to_int()),
  '-DBENCH_JSON=@0@'.format(bench_json.found().to_int()),
]

bench_options = get_option('benchmarks_unoptimised') ? ['optimization=0'] : []

# `--small` runs only the first, so a build that is only for testing has no other.
real_on_sloop = []
foreach population : get_option('benchmarks_unoptimised') ? ['1000'] : ['1000', '10000', '100000']
  real_on_sloop += static_library(
    'real_on_sloop_' + population,
    'real/sloop.cpp',
    cpp_args: bench_args + ['-DBENCH_POPULATION=' + population],
    dependencies: sloop_dep,
    override_options: bench_options,
  )
endforeach

strategy_rules = files(
  'strategy/combat.cpp',
  'strategy/economy.cpp',
  'strategy/level.cpp',
  'strategy/movement.cpp',
  'strategy/world.cpp',
)

bench = executable(
  'bench',
  'harness.cpp',
  'changes.cpp',
  'fetch.cpp',
  'finding.cpp',
  'frame/cases.cpp',
  'frame/with_extras.cpp',
  'growth.cpp',
  'iteration.cpp',
  'neighbours.cpp',
  'real/tables.cpp',
  'rollback.cpp',
  'scattered.cpp',
  'schedule.cpp',
  'serialise.cpp',
  'still/cases.cpp',
  'watching.cpp',
  bench_json.found() ? strategy_rules + ['strategy/timings.cpp'] : [],
  entt.found() ? ['real/entt.cpp'] : [],
  bench_openmp.found() ? ['heavy_compute.cpp'] : [],
  cpp_args: bench_args,
  dependencies: [sloop_dep, google_benchmark, entt, bench_json, bench_openmp, zstd],
  link_whole: real_on_sloop,
  override_options: bench_options,
)

# Programs of their own, since the linker would share inline functions with optimised files.
foreach level : ['0', 'g']
  executable(
    'bench-O' + level,
    'harness.cpp',
    'frame/unoptimised.cpp',
    cpp_args: bench_args + ['-DBENCH_LEVEL="O@0@"'.format(level)],
    dependencies: [sloop_dep, google_benchmark, entt],
    override_options: ['optimization=' + level],
    build_by_default: false,
  )
endforeach

if entt.found()
  # compile_time.py compiles it; this is for the linter.
  executable('pirates_on_entt', 'pirates_on_entt.cpp', dependencies: entt, build_by_default: false)
endif

test('benchmarks', bench, args: ['--small'], suite: 'bench', timeout: 120)

# compile_time.py times the compiler on this game's files. The test shows that they make a game that works.
if bench_json.found()
  strategy = executable(
    'strategy-game',
    strategy_rules,
    'strategy/main.cpp',
    'strategy/saves.cpp',
    dependencies: [sloop_dep, bench_json],
    override_options: bench_options,
  )
  test('strategy game', strategy, suite: 'bench')
endif
