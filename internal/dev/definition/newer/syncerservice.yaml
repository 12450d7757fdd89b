# What later releases of the operator added, and the provider's own keywords (see crd.Schema).
# A JSON merge patch on the oldest definition's version.
schema:
  openAPIV3Schema:
    properties:
      spec:
        properties:
          networkPolicy:
            type: object
            properties:
              disabled: {type: boolean}
              policies:
                type: object
                additionalProperties: {type: object, x-kubernetes-preserve-unknown-fields: true}
          options:
            properties:
              disabled: {x-kubecr-presence: true}
              webhookConfigurationOptions:
                additionalProperties:
                  properties:
                    failurePolicy: {enum: [Ignore, Fail]}
                    sideEffects: {enum: [None, NoneOnDryRun, Unknown, Some]}
                    timeoutSeconds: {x-kubecr-presence: true}
