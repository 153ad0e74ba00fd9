// Prints how often OpenMpExecutor's threads were in the wrong floating-point mode.
#include <cstdio>

#include <sloop/openmp.hpp>

#include "../../threads/float_modes.hpp"

int main() {
#if defined(_OPENMP)
    std::printf("%d faults\n", testing::float_mode_faults(sloop::OpenMpExecutor(2), testing::PlainOpenMp{}));
#endif
}
