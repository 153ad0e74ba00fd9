# Doctest does not fit on the chip. tests/toolchain/checks/firmware.py runs these and judges what they print.
foreach name : ['model', 'snapshot', 'stale', 'statics', 'unaligned']
  executable(name, name + '.cpp', kwargs: image)
endforeach

foreach name, number : {'shooter': 0, 'shooter_checksum': 1, 'shooter_saves': 2}
  executable(name, 'saving_cost.cpp', cpp_args: '-DCOST_OF=@0@'.format(number), kwargs: image)
endforeach
