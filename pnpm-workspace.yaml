packages:
  - packages/*
  - apps/*
  - packaging
shellEmulator: true
ignoredBuiltDependencies:
  - esbuild
