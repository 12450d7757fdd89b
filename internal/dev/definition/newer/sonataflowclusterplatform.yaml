# The provider's own keywords (see crd.Schema), as a JSON merge patch on the oldest definition's version.
schema:
  openAPIV3Schema:
    properties:
      spec:
        properties:
          # An empty one shares nothing, and a missing one everything.
          capabilities: {x-kubecr-presence: true, x-kubecr-whole: true}
