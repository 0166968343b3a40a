- id: thrust-tidy
  name: thrust-tidy
  description: Finds memory bugs and races in CUDA and Thrust code.
  entry: tools/hook
  language: script
  files: \.(cu|cuh)$
  # The linter uses all cores, and must see all files at once to repair across them.
  require_serial: true
