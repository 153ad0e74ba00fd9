// The calls that have code for every kind, such as `destroy`, are compiled here and nowhere else.
#include "world.hpp"

template class sloop::World<strategy::Layout, 8192, sloop::Observer<strategy::Roll>>;
