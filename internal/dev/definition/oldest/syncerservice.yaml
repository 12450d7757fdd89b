# The oldest definition that the provider supports, without descriptions.
# From the Tekton operator, Apache-2.0.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: syncerservices.operator.tekton.dev}
spec:
  group: operator.tekton.dev
  names: {kind: SyncerService, listKind: SyncerServiceList, plural: syncerservices, singular: syncerservice}
  scope: Cluster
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
              config:
                properties:
                  nodeSelector:
                    additionalProperties: {type: string}
                    type: object
                  priorityClassName: {type: string}
                  tolerations:
                    items:
                      properties:
                        effect: {type: string}
                        key: {type: string}
                        operator: {type: string}
                        tolerationSeconds: {format: int64, type: integer}
                        value: {type: string}
                      type: object
                    type: array
                type: object
              options:
                properties:
                  configMaps: {x-kubernetes-preserve-unknown-fields: true}
                  deployments: {x-kubernetes-preserve-unknown-fields: true}
                  disabled: {type: boolean}
                  horizontalPodAutoscalers: {x-kubernetes-preserve-unknown-fields: true}
                  statefulSets: {x-kubernetes-preserve-unknown-fields: true}
                  webhookConfigurationOptions:
                    additionalProperties:
                      properties:
                        failurePolicy: {type: string}
                        sideEffects: {type: string}
                        timeoutSeconds: {format: int32, type: integer}
                      type: object
                    type: object
                type: object
              targetNamespace: {type: string}
            type: object
          status:
            properties:
              annotations:
                additionalProperties: {type: string}
                type: object
              conditions:
                items:
                  properties:
                    lastTransitionTime: {type: string}
                    message: {type: string}
                    reason: {type: string}
                    severity: {type: string}
                    status: {type: string}
                    type: {type: string}
                  required: [status, type]
                  type: object
                type: array
              observedGeneration: {format: int64, type: integer}
              syncerServiceInstallerSet: {type: string}
              version: {type: string}
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
