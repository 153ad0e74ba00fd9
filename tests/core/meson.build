# Plain function calls for assertions, in place of a try block each, compile much faster under the sanitizers.
core_args = ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS']
tracked = static_library('tracked', '../support/tracked.cpp', dependencies: test_support)

foreach name : [
  'allocate',
  'capacity',
  'column',
  'constructors',
  'copying',
  'destructors',
  'entity',
  'layout',
  'mask',
  'memory',
  'model',
  'passes',
  'placement',
  'pool',
  'query',
  'ranges',
  'refusals',
  'scattered',
  'std',
  'view',
  'world',
]
  if name == 'allocate' and not cpp.has_header('memory_resource')
    test(name, python, args: ['-c', 'print("no <memory_resource>"); raise SystemExit(77)'], suite: 'core')
    continue
  endif
  program = executable('core_' + name, name + '.cpp', cpp_args: core_args, link_with: tracked, dependencies: test_support)
  test(name, program, suite: 'core', timeout: 120)
endforeach
