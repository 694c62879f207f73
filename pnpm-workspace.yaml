packages:
  - packages/*
shellEmulator: true
ignoredBuiltDependencies:
  - esbuild
