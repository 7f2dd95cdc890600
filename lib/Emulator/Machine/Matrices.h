// The matrix instructions: CDNA's MFMA, and RDNA's WMMA on 32 lanes.

#ifndef HIPSHIFT_EMULATOR_MACHINE_MATRICES_H
#define HIPSHIFT_EMULATOR_MACHINE_MATRICES_H

#include "Machine/Kernel.h"

namespace hipshift::emulator {

/// RDNA 3 needs the same factors in both halves of the wavefront. Its result is undefined
/// otherwise.
bool hasDefinedProduct(const MatrixInstruction &What, std::span<const MatrixRegisters> Wavefront);

/// Adds the product of A and B to the sums, across all the lanes of a wavefront.
void multiplyMatrices(const MatrixInstruction &What, std::span<MatrixRegisters> Wavefront);

} // namespace hipshift::emulator

#endif
