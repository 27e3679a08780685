// <spawn.h>, with one name for what the systems spell in two ways.
#pragma once

#include <spawn.h>

#ifdef __NetBSD__
#define posix_spawn_file_actions_addchdir_np posix_spawn_file_actions_addchdir
#endif
