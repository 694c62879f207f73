packages:
  - packages/*
  - apps/*
shellEmulator: true
ignoredBuiltDependencies:
  - esbuild
