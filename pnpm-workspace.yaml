packages:
  - packages/*
  - apps/*
  - packaging
  - bench
shellEmulator: true
ignoredBuiltDependencies:
  - esbuild
  - koffi
