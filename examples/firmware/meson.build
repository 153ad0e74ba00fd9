# For bare metal, with a cross file from tools/cross/. Each program is an image of its own.
linker_script = meson.current_source_dir() / 'board/sections.ld'
board = declare_dependency(
  link_whole: static_library('board', 'board/cortex_m.cpp', dependencies: sloop_dep, pic: false),
  link_args: ['-nostartfiles', '-T', linker_script],
  dependencies: sloop_dep,
)
image = {'dependencies': board, 'link_depends': linker_script, 'name_suffix': 'elf'}

executable('game', 'game.cpp', kwargs: image)
executable('hooked', 'game.cpp', cpp_args: '-DSLOOP_PANIC=board::panic', kwargs: image)
executable('plain', 'plain.cpp', kwargs: image)
executable('empty', 'empty.cpp', kwargs: image)

# The handheld game and its twin at each optimisation level, and the game with each extra.
game = files('../handheld/game.cpp')
play = files('../handheld/measure/play.cpp')
foreach level : ['s', '2', '3', 'g']
  options = ['optimization=' + level]
  executable('handheld_O' + level, game, play, override_options: options, kwargs: image)
  executable('twin_O' + level, '../handheld/measure/plain.cpp', play, override_options: options, kwargs: image)
endforeach

foreach extra : ['parent', 'history', 'checksum', 'saves']
  executable(
    'handheld_' + extra,
    game,
    play,
    cpp_args: '-DWITH_' + extra.to_upper(),
    # Four copies of the world do not fit in 16 KiB, so that one is only linked.
    link_args: extra == 'history' ? ['-Wl,--defsym=ram_size=64K'] : [],
    kwargs: image,
  )
endforeach
