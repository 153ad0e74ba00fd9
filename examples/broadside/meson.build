# Only the files of the executable itself know of SDL2, OpenGL and Dear ImGui, so the rest is tested without a display.
broadside_level = '-DBROADSIDE_LEVEL="@0@"'.format(meson.current_source_dir() / 'level.json')

# A fused multiply-add rounds differently, and only some CPUs have one.
broadside_args = cpp.get_supported_arguments('-ffp-contract=off') + [broadside_level]

# Sanitised code is slow to compile, so there the files share one copy of the world's templates.
broadside_options = get_option('b_sanitize') == 'none' ? [] : ['unity=on', 'unity_size=16']

broadside_game = declare_dependency(
  compile_args: broadside_args,
  include_directories: '.',
  dependencies: sloop_dep,
  link_with: static_library(
    'game',
    ['rules.cpp', 'sailing.cpp', 'combat.cpp'],
    ['game.cpp', 'level.cpp', 'files.cpp'],
    ['protocol.cpp', 'transport.cpp', 'peer.cpp', 'net_player.cpp', 'spectator.cpp'],
    ['draw.cpp', 'scenery.cpp', 'ships.cpp', 'canvas.cpp'],
    cpp_args: broadside_args,
    override_options: broadside_options,
    dependencies: [
      sloop_dep,
      dependency('nlohmann_json', include_type: 'system'),
      dependency('libenet', include_type: 'system'),
    ],
  ),
)

imgui_dep = dependency('imgui', include_type: 'system')

broadside = executable(
  'broadside',
  ['main.cpp', 'play.cpp', 'play_online.cpp', 'window.cpp'],
  override_options: broadside_options,
  dependencies: [broadside_game, imgui_dep, dependency('sdl2', include_type: 'system'), dependency('gl')],
)
