program = executable(
  'erased',
  ['any_world.cpp', 'calls.cpp', 'library.cpp', 'random.cpp'],
  cpp_args: core_args,
  dependencies: test_support,
  # Optimising every call of every kind is slow to compile. The example library is optimised.
  override_options: ['optimization=0'],
)
test('erased', program, suite: 'erased', timeout: 120)

if not is_variable('pirates_library')
  subdir_done()
endif

clients = files('clients.py')
prints = [clients, 'prints', files('../toolchain/pirates.txt')]
skip = ['-c', 'raise SystemExit(77)']

if is_variable('pirates_c')
  static_library('alone', 'alone.c', c_args: strict_c, dependencies: sloop_dep)
  test('pirates in C', python, args: [prints, pirates_c], suite: 'erased')
else
  test('pirates in C (no C compiler is installed)', python, args: skip, suite: 'erased')
endif

if get_option('b_sanitize') != 'none'
  test('pirates in Lua, and exports (an interpreter cannot load a sanitized library)', python, args: skip, suite: 'erased')
  subdir_done()
endif

luajit = find_program('luajit', required: false)
if luajit.found()
  test('pirates in Lua', python, args: [prints, luajit.full_path(), pirates_lua, pirates_library], suite: 'erased')
  test('a failed spawn in Lua leaves nothing', luajit, args: [sloop_test_lua, pirates_library], suite: 'erased')
else
  test('pirates in Lua (luajit is not installed)', python, args: skip, suite: 'erased')
endif

second = shared_library('second', 'second.cpp', dependencies: sloop_dep, gnu_symbol_visibility: 'hidden')
both = shared_library('both', objects: [pirates_library.extract_objects('library.cpp'), second.extract_objects('second.cpp')])
header = files('../../include/sloop/sloop.h')
test('exports', python, args: [clients, 'exports', header, pirates_library, second, both], suite: 'erased')
