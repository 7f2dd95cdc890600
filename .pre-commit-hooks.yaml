# Both run the hipshift that is on the PATH. docs/ci.md shows their use.
- id: hipshift-check
  name: hipshift check
  description: Fails on CUDA code that cannot be ported to HIP.
  entry: hipshift check
  language: system
  files: &sources (?i)\.(cu|cuh|hip|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inl|inc|ipp|tpp|tcc|(cu|cuh|h|hpp)\.in)$
  require_serial: true
- id: hipshift-ported
  name: hipshift check --ported
  description: Fails on CUDA in a tree that was ported to HIP.
  entry: hipshift check --ported
  language: system
  files: *sources
  require_serial: true
