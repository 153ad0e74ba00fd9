skip = ['-c', 'raise SystemExit(77)']

names = ['clone_tree'] + (json_dep.found() ? ['authoring', 'by_hand', 'migration', 'saves', 'spawning', 'values'] : [])
sources = json_dep.found() ? ['locale.cpp'] : []
foreach name : names
  sources += name + '.cpp'
endforeach

# One translation unit, since each file would spend most of its time compiling the same parser and the same world.
levels = executable(
  'levels',
  sources,
  cpp_args: core_args,
  link_with: [tracked, static_library('heap', 'heap.cpp')],
  dependencies: [test_support, json_dep],
  override_options: ['unity=on', 'unity_size=16'],
)

foreach name : names
  test(name, levels, args: '--source-file=*@0@.cpp'.format(name), suite: 'levels', timeout: 120,
    workdir: meson.current_source_dir())
endforeach

localedef = find_program('localedef', required: false)
if not json_dep.found()
  test('JSON (nlohmann_json is not installed)', python, args: skip, suite: 'levels')
elif meson.is_cross_build()
  test('locale (localedef serves only the build machine)', python, args: skip, suite: 'levels')
elif not localedef.found() or not import('fs').is_file('/usr/share/i18n/locales/de_DE')
  test('locale (the locales package is not installed)', python, args: skip, suite: 'levels')
else
  german = custom_target(
    output: 'de_DE.ISO-8859-1',
    command: [localedef, '--no-archive', '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'],
    build_by_default: true,
  )
  test(
    'locale',
    levels,
    args: '--source-file=*locale.cpp',
    env: {'LOCPATH': meson.current_build_dir()},
    depends: german,
    suite: 'levels',
  )
endif
