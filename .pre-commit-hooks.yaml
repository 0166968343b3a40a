- id: thrust-tidy
  name: thrust-tidy
  description: Finds host/device memory misuse in CUDA and Thrust code, with the installed linter.
  entry: thrust-tidy
  language: system
  files: \.(cu|cuh)$
  # The linter uses all cores, and must see all files at once to repair across them.
  require_serial: true
