#ifndef FACTOR
#define FACTOR 2
#endif
