// RUN: %check_port

//--- filter.cpp
#include <npp.h> // EXPECT: error unsupported-library: does not port NPP; AMD's closest counterpart is RPP
#include <nppi.h>
int run() { return nppiFilterBox_8u_C1R(); }

//--- by_name.cpp
#include "all_headers.h"
nvjpegHandle_t decoder; // EXPECT: error unsupported-library: nvJPEG

//--- errors.h
#ifdef NV_NPPIDEFS_H
const char *describe(NppStatus status); // EXPECT: warning unsupported-library
#endif

//--- own.cpp
int nvjpegCount(int images) { return images; }
int two = nvjpegCount(2);

//--- own_types.h
typedef enum { Bytes, Words } nvcompType_t;
int nvcompSize(nvcompType_t type);

//--- own_types.cpp
#include "own_types.h"
int size(const nvcompType_t type) { return nvcompSize(type); }

//--- include/cutensor/types.h
struct Plan {};
//--- src/plan.h
#include <cutensor/types.h>
#include <cutensor/in_another_folder.h>
