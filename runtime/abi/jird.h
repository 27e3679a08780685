// All that generated code includes.
#pragma once

#include "runtime/abi/arithmetic.h"
#include "runtime/abi/code.h"
#include "runtime/abi/core.h"
#include "runtime/abi/numbers.h"
#include "runtime/abi/objects.h"
#include "runtime/abi/ports.h"
#include "runtime/abi/text.h"
