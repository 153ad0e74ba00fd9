# For bare metal, with a cross file from tools/cross/. Each program is an image of its own.
here = meson.current_source_dir()
game = files('../handheld/game.cpp')

if host_machine.cpu() == 'arm7tdmi'
  rom_script = here / '../handheld/gba/rom.ld'
  elf = executable(
    'sky-sloop.elf',
    game,
    '../handheld/gba/cartridge.cpp',
    '../handheld/gba/crt0.s',
    '../handheld/gba/main.cpp',
    '../handheld/gba/video.cpp',
    '../handheld/gba/worker.cpp',
    dependencies: sloop_dep,
    link_args: ['-nostartfiles', '-T', rom_script, '-Wl,--no-warn-rwx-segments'],
    link_depends: rom_script,
  )
  objcopy = find_program('objcopy')
  custom_target(input: elf, output: 'sky-sloop.gba', command: [objcopy, '-O', 'binary', '@INPUT@', '@OUTPUT@'])
  image = {'dependencies': disabler()}  # the other programs need a board
  subdir_done()
endif

processor = 'cortex_m'
headers = []
if host_machine.cpu_family() == 'riscv32'
  processor = 'riscv'
  # Debian builds no C++ library for this target. The headers of its libstdc++ and newlib for Arm suit any 32-bit chip.
  search = run_command('arm-none-eabi-g++', '-mcpu=cortex-m0', '-xc++', '-E', '-Wp,-v', '/dev/null', check: true)
  foreach line : search.stderr().split('\n')
    if line.startswith(' /') and line.contains('arm-none-eabi/include')
      headers += '-isystem' + line.strip()
    endif
  endforeach
endif

scripts = [here / 'board' / processor + '.ld', here / 'board/sections.ld']
library = declare_dependency(compile_args: headers, dependencies: sloop_dep)
board = declare_dependency(
  link_whole: static_library('board', 'board/bare_metal.cpp', f'board/@processor@.cpp', dependencies: library, pic: false),
  link_args: ['-nostartfiles', '-T' + scripts[0], '-T' + scripts[1]],
  dependencies: library,
)
image = {'dependencies': board, 'link_depends': scripts, 'name_suffix': 'elf'}

executable('game', 'game.cpp', kwargs: image)
executable('hooked', 'game.cpp', cpp_args: '-DSLOOP_PANIC=board::panic', kwargs: image)
executable('plain', 'plain.cpp', kwargs: image)
executable('empty', 'empty.cpp', kwargs: image)

# The handheld game on the core alone, and its twin, at each optimisation level.
play = files('../handheld/measure/play.cpp')
foreach level : ['s', '2', '3', 'g']
  options = ['optimization=' + level]
  executable('handheld_O' + level, game, play, cpp_args: '-DWITHOUT_LINK', override_options: options, kwargs: image)
  executable('twin_O' + level, '../handheld/measure/plain.cpp', play, override_options: options, kwargs: image)
endforeach

# The same with one extra.
executable('handheld_link', game, play, kwargs: image)
foreach extra : ['parent', 'history', 'rewind', 'checksum', 'saves', 'images']
  executable(
    'handheld_' + extra,
    game,
    play,
    cpp_args: ['-DWITHOUT_LINK', '-DWITH_' + extra.to_upper()],
    # The world and its four copies do not fit in 16 KiB, so that one is linked but not run.
    link_args: extra == 'history' ? ['-Wl,--defsym=ram_size=64K'] : [],
    kwargs: image,
  )
endforeach

# The game as the Game Boy Advance has it, with rewinding.
executable('handheld_whole', game, play, cpp_args: '-DWITH_REWIND', kwargs: image)
