# Doctest does not fit on the chip. tests/toolchain/checks/firmware.py runs these and judges what they print.
foreach name : ['model', 'snapshot', 'stale', 'statics', 'unaligned']
  executable(name, name + '.cpp', kwargs: image)
endforeach
