foreach name : [
  'algorithm',
  'budget',
  'cascade',
  'changed',
  'clone',
  'commands',
  'computed',
  'hierarchy',
  'hooks',
  'model',
  'long_loops',
  'move_only',
  'multi',
  'observer',
  'singleton',
  'watch',
]
  program = executable('extras_' + name, name + '.cpp', cpp_args: core_args, link_with: tracked, dependencies: test_support)
  test(name, program, suite: 'extras', timeout: 120)
endforeach
