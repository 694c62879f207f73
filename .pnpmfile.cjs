// The command bundles our libraries. It lists them as dependencies so that a release of one releases it too, but its
// tarball needs none.
function beforePacking(manifest) {
  return manifest.name === "@spirvana/cli" ? { ...manifest, dependencies: undefined } : manifest;
}

module.exports = { hooks: { beforePacking } };
