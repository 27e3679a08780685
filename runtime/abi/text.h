#pragma once

#include "runtime/abi/vm.h"
