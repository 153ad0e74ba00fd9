foreach name : [
  'bad_input',
  'bounded',
  'checksum',
  'corners',
  'edits',
  'history',
  'migration',
  'ordinary',
  'replay',
  'values',
]
  program = executable('saving_' + name, name + '.cpp', cpp_args: core_args, link_with: tracked, dependencies: test_support)
  test(name, program, suite: 'saving', timeout: 120, workdir: meson.current_source_dir())
endforeach

deltas = executable('saving_deltas', ['armada.cpp', 'deltas.cpp', 'rewind.cpp'], cpp_args: core_args,
  dependencies: test_support)
test('deltas', deltas, suite: 'saving', timeout: 120, workdir: meson.current_source_dir())
