foreach name : [
  'blueprint/blueprint',
  'budget/budget',
  'commands/commands',
  'hooks/hooks',
  'hooks/observer',
  'image/image',
  'model/model',
  'pass/algorithm',
  'pass/grid',
  'pass/via',
  'pass/watch',
  'rebuild/clone',
  'rebuild/move_only',
  'storage/cascade',
  'storage/changed',
  'storage/computed',
  'storage/custom',
  'storage/hierarchy',
  'storage/indexed',
  'storage/link',
  'storage/local',
  'storage/long_loops',
  'storage/multi',
  'storage/one_of',
  'storage/singleton',
]
  program = executable('extras_' + name.underscorify(), name + '.cpp', cpp_args: core_args + (json_dep.found() ? ['-DWITH_JSON'] : []),
    link_with: tracked, dependencies: [test_support, json_dep])
  test(name, program, suite: 'extras', timeout: 120)
endforeach

# Small code has a walk of its own. The chips run it too, but not under the sanitizers.
small_passes = executable('small_passes', '../core/pass/passes.cpp', cpp_args: core_args + ['-DSLOOP_SMALL_CODE=1'],
  link_with: tracked, dependencies: test_support)
test('small/passes', small_passes, suite: 'extras', timeout: 120)
