strategy = executable('mixed_strategy', ['strategy/play.cpp', 'strategy/rules.cpp'], cpp_args: core_args,
  dependencies: test_support)
test('strategy', strategy, suite: 'mixed', timeout: 120)

# The random test of all the extras together. The parts compile side by side, since each takes a while.
if not json_dep.found()
  test('mixed (nlohmann_json is not installed)', python, args: ['-c', 'raise SystemExit(77)'], suite: 'mixed')
  subdir_done()
endif

program = executable('mixed', ['random.cpp', 'checks.cpp'], cpp_args: core_args, dependencies: [test_support, json_dep])
test('mixed', program, suite: 'mixed', timeout: 120)
