# The newest definition without descriptions, and without the fields that older operators lack.
# The services' podTemplate is filled in from the SonataFlow's.
# From the SonataFlow operator in kubesmarts/logic-operator, Apache-2.0.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sonataflowplatforms.sonataflow.org}
spec:
  group: sonataflow.org
  names:
    kind: SonataFlowPlatform
    listKind: SonataFlowPlatformList
    plural: sonataflowplatforms
    shortNames: [sfp, sfplatform, sfplatforms]
    singular: sonataflowplatform
  scope: Namespaced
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
              build:
                properties:
                  config:
                    properties:
                      baseImage: {type: string}
                      registry:
                        properties:
                          address: {type: string}
                          ca: {type: string}
                          insecure: {type: boolean}
                          organization: {type: string}
                          secret: {type: string}
                        type: object
                      strategy: {type: string}
                      strategyOptions:
                        additionalProperties: {type: string}
                        type: object
                      timeout: {type: string}
                    type: object
                  template:
                    properties:
                      arguments:
                        items: {type: string}
                        type: array
                      buildArgs: &variables
                        items:
                          properties:
                            name: {type: string}
                            value: {type: string}
                            valueFrom:
                              properties:
                                configMapKeyRef:
                                  properties:
                                    key: {type: string}
                                    name: {default: '', type: string}
                                    optional: {type: boolean}
                                  required: [key]
                                  type: object
                                  x-kubernetes-map-type: atomic
                                fieldRef:
                                  properties:
                                    apiVersion: {type: string}
                                    fieldPath: {type: string}
                                  required: [fieldPath]
                                  type: object
                                  x-kubernetes-map-type: atomic
                                resourceFieldRef:
                                  properties:
                                    containerName: {type: string}
                                    divisor:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                                      x-kubernetes-int-or-string: true
                                    resource: {type: string}
                                  required: [resource]
                                  type: object
                                  x-kubernetes-map-type: atomic
                                secretKeyRef:
                                  properties:
                                    key: {type: string}
                                    name: {default: '', type: string}
                                    optional: {type: boolean}
                                  required: [key]
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                          required: [name]
                          type: object
                        type: array
                      envs: *variables
                      resources:
                        properties:
                          claims:
                            items:
                              properties:
                                name: {type: string}
                                request: {type: string}
                              required: [name]
                              type: object
                            type: array
                            x-kubernetes-list-map-keys: [name]
                            x-kubernetes-list-type: map
                          limits:
                            additionalProperties:
                              anyOf:
                              - {type: integer}
                              - {type: string}
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - {type: integer}
                              - {type: string}
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            type: object
                        type: object
                      timeout: {format: duration, type: string}
                    type: object
                type: object
              devMode:
                properties:
                  baseImage: {type: string}
                type: object
              eventing:
                properties:
                  broker: &destination
                    properties:
                      CACerts: {type: string}
                      audience: {type: string}
                      ref:
                        properties:
                          address: {type: string}
                          apiVersion: {type: string}
                          group: {type: string}
                          kind: {type: string}
                          name: {type: string}
                          namespace: {type: string}
                        required: [kind, name]
                        type: object
                      uri: {type: string}
                    type: object
                type: object
              monitoring:
                properties:
                  enabled: {type: boolean}
                type: object
              persistence:
                maxProperties: 1
                properties:
                  postgresql:
                    maxProperties: 2
                    minProperties: 2
                    properties:
                      jdbcUrl: {type: string}
                      secretRef:
                        properties:
                          name: {type: string}
                          passwordKey: {type: string}
                          userKey: {type: string}
                        required: [name]
                        type: object
                      serviceRef:
                        properties:
                          databaseName: {type: string}
                          name: {type: string}
                          namespace: {type: string}
                          port: {type: integer}
                        required: [name]
                        type: object
                    required: [secretRef]
                    type: object
                type: object
              properties:
                properties:
                  flow:
                    items:
                      properties:
                        name: {type: string}
                        value: {type: string}
                        valueFrom:
                          properties:
                            configMapKeyRef:
                              properties:
                                key: {type: string}
                                name: {default: '', type: string}
                                optional: {type: boolean}
                              required: [key]
                              type: object
                              x-kubernetes-map-type: atomic
                            secretKeyRef:
                              properties:
                                key: {type: string}
                                name: {default: '', type: string}
                                optional: {type: boolean}
                              required: [key]
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                      required: [name]
                      type: object
                    type: array
                type: object
              services:
                properties:
                  dataIndex:
                    properties:
                      enabled: {type: boolean}
                      persistence: &persistence
                        maxProperties: 2
                        properties:
                          migrateDBOnStartUp: {type: boolean}
                          postgresql:
                            maxProperties: 2
                            minProperties: 2
                            properties:
                              jdbcUrl: {type: string}
                              secretRef:
                                properties:
                                  name: {type: string}
                                  passwordKey: {type: string}
                                  userKey: {type: string}
                                required: [name]
                                type: object
                              serviceRef:
                                properties:
                                  databaseName: {type: string}
                                  databaseSchema: {type: string}
                                  name: {type: string}
                                  namespace: {type: string}
                                  port: {type: integer}
                                required: [name]
                                type: object
                            required: [secretRef]
                            type: object
                        type: object
                      podTemplate: {type: object}
                      source: *destination
                    type: object
                  jobService:
                    properties:
                      enabled: {type: boolean}
                      persistence: *persistence
                      podTemplate: {type: object}
                      sink: *destination
                      source: *destination
                    type: object
                type: object
            type: object
          status:
            properties:
              cluster:
                enum: [kubernetes, openshift]
                type: string
              clusterPlatformRef:
                properties:
                  name: {type: string}
                  platformRef:
                    properties:
                      name: {type: string}
                      namespace: {type: string}
                    required: [name, namespace]
                    type: object
                  services:
                    properties:
                      dataIndexRef:
                        properties:
                          url: {type: string}
                        type: object
                      jobServiceRef:
                        properties:
                          url: {type: string}
                        type: object
                    type: object
                type: object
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
              info:
                additionalProperties: {type: string}
                type: object
              observedGeneration: {format: int64, type: integer}
              triggers:
                items:
                  properties:
                    name: {type: string}
                    namespace: {type: string}
                  required: [name, namespace]
                  type: object
                type: array
              version: {type: string}
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
