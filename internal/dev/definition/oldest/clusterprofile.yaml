# The oldest definition that the provider supports, without descriptions.
# From the Kubernetes cluster-inventory-api project, Apache-2.0.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterprofiles.multicluster.x-k8s.io}
spec:
  group: multicluster.x-k8s.io
  names: {kind: ClusterProfile, listKind: ClusterProfileList, plural: clusterprofiles, singular: clusterprofile}
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            properties:
              clusterManager:
                properties:
                  name: {type: string}
                required: [name]
                type: object
                x-kubernetes-validations:
                - {message: ClusterManager is immutable, rule: self == oldSelf}
              displayName: {type: string}
            required: [clusterManager]
            type: object
          status:
            properties:
              conditions:
                items:
                  properties:
                    lastTransitionTime: {format: date-time, type: string}
                    message: {maxLength: 32768, type: string}
                    observedGeneration: {format: int64, minimum: 0, type: integer}
                    reason: {maxLength: 1024, minLength: 1, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$', type: string}
                    status:
                      enum: ['True', 'False', Unknown]
                      type: string
                    type: {maxLength: 316, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$', type: string}
                  required: [lastTransitionTime, message, reason, status, type]
                  type: object
                type: array
              properties:
                items:
                  properties:
                    name: {maxLength: 253, minLength: 1, type: string}
                    value: {maxLength: 1024, minLength: 1, type: string}
                  required: [name, value]
                  type: object
                type: array
              version:
                properties:
                  kubernetes: {type: string}
                type: object
            type: object
        required: [spec]
        type: object
    served: true
    storage: true
    subresources:
      status: {}
