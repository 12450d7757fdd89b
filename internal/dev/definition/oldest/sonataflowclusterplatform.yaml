# The definition without descriptions.
# From the SonataFlow operator in kubesmarts/logic-operator, Apache-2.0.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sonataflowclusterplatforms.sonataflow.org}
spec:
  group: sonataflow.org
  names: {kind: SonataFlowClusterPlatform, listKind: SonataFlowClusterPlatformList, plural: sonataflowclusterplatforms, singular: sonataflowclusterplatform}
  scope: Cluster
  versions:
  - name: v1alpha08
    schema:
      openAPIV3Schema:
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            properties:
              capabilities:
                properties:
                  workflows:
                    items:
                      enum: [services]
                      type: string
                    type: array
                type: object
              platformRef:
                properties:
                  name: {type: string}
                  namespace: {type: string}
                required: [name, namespace]
                type: object
            required: [platformRef]
            type: object
          status:
            properties:
              conditions:
                items:
                  properties:
                    lastUpdateTime: {format: date-time, type: string}
                    message: {type: string}
                    reason: {type: string}
                    status: {type: string}
                    type: {type: string}
                  required: [status, type]
                  type: object
                type: array
              observedGeneration: {format: int64, type: integer}
              version: {type: string}
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
