test(
  'broadside',
  executable('broadside_game', 'game.cpp', dependencies: [broadside_game, test_support]),
  workdir: meson.current_source_dir(),
  suite: 'examples',
  timeout: 120,
)

broadside_network = executable(
  'broadside_network',
  ['protocol.cpp', 'network.cpp', 'processes.cpp'],
  override_options: broadside_options,
  dependencies: [broadside_game, test_support],
)

test(
  'broadside on a network',
  broadside_network,
  args: ['--source-file-exclude=*processes.cpp'],
  suite: 'examples',
  timeout: 120,
)

test(
  'broadside in three processes',
  broadside_network,
  args: ['--source-file=*processes.cpp'],
  env: {'BROADSIDE': broadside.full_path()},
  depends: broadside,
  suite: 'examples',
  timeout: 400,
)

test(
  'broadside checks a recording',
  broadside,
  args: ['--check', files('played.recording')],
  suite: 'examples',
  timeout: 120,
)

# `should_fail` would accept a crash too.
test(
  'broadside refuses a bad option',
  find_program('sh'),
  args: ['-c', '"$0" --plank walk; test $? -eq 2', broadside],
  suite: 'examples',
)
