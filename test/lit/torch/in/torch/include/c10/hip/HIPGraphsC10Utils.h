#include <c10/hip/HIPException.h>
