# Plain function calls for assertions, in place of a try block each, compile much faster under the sanitizers.
core_args = ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS']
tracked = static_library('tracked', '../support/tracked.cpp', dependencies: test_support)

# The folders are those of include/sloop/detail/.
foreach name : [
  'change/constructors',
  'change/copying',
  'change/destructors',
  'change/refusals',
  'change/world',
  'layout/layout',
  'layout/mask',
  'model',
  'pass/passes',
  'pass/query',
  'pass/ranges',
  'pass/scattered',
  'pass/view',
  'state/allocate',
  'state/capacity',
  'state/entity',
  'state/memory',
  'state/placement',
  'state/signatures',
  'state/std',
  'storage/column',
  'storage/pool',
]
  if name == 'state/allocate' and not cpp.has_header('memory_resource')
    test(name, python, args: ['-c', 'print("no <memory_resource>"); raise SystemExit(77)'], suite: 'core')
    continue
  endif
  program = executable('core_' + name.underscorify(), name + '.cpp', cpp_args: core_args, link_with: tracked, dependencies: test_support)
  test(name, program, suite: 'core', timeout: 120)
endforeach
