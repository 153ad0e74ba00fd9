fuzz_flags = ['-fsanitize=fuzzer']
fuzz_runner = files('run.py')
fuzz_trial = static_library('fuzz_trial', 'trial.cpp', cpp_args: fuzz_flags, dependencies: sloop_dep)

foreach fuzzer : [
  ['snapshots', sloop_dep, ['load', 'load_repaired', 'load_source']],
  ['deltas', sloop_dep, ['load_delta', 'load_delta_repaired', 'load_delta_masked']],
  ['json', json_dep, ['from_json', 'spawn_json']],
  ['migration', json_dep, ['migrated_snapshot', 'migrated_json']],
]
  if not fuzzer[1].found()
    test('JSON (nlohmann_json is not installed)', python, args: ['-c', 'raise SystemExit(77)'], suite: 'fuzz')
    continue
  endif
  program = executable(
    'fuzz_' + fuzzer[0],
    fuzzer[0] + '.cpp',
    cpp_args: fuzz_flags,
    link_args: fuzz_flags,
    link_whole: fuzzer[0] == 'migration' ? [] : fuzz_trial,
    dependencies: [sloop_dep, fuzzer[1]],
  )
  foreach target : fuzzer[2]
    test(target, python, args: [fuzz_runner, program, target], suite: 'fuzz', timeout: 120)
  endforeach
endforeach
