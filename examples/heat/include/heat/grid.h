#pragma once

#include "heat/check.h"

// A square of temperatures in device memory.
class Grid {
public:
  explicit Grid(int side) : side(side) {
    GPU(Malloc, &cells, bytes());
    GPU(Memset, cells, 0, bytes());
  }
  Grid(const Grid &) = delete;
  ~Grid() { cudaFree(); }

  // Gives the memory back early.
  void cudaFree() {
    (void)::cudaFree(cells);
    cells = nullptr;
  }
  size_t bytes() const { return sizeof(float) * side * side; }

  const int side;
  float *cells = nullptr;
};

// Holds the top edge at 100 degrees for an even number of steps. Returns the total heat.
double diffuse(Grid &grid, int steps, cudaStream_t stream);
