# Lets an overlay's `images:` also rename the worker image, which is named in an environment variable.
images:
  - kind: Deployment
    path: spec/template/spec/containers[]/env[]/value
