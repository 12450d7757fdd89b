# What later releases of the operator added, and the provider's own keywords (see crd.Schema).
# A JSON merge patch on the oldest definition's version. Pod fields come from Kubernetes' Go types.
subresources:
  scale:
    specReplicasPath: .spec.podTemplate.replicas
    statusReplicasPath: .status.replicas
    labelSelectorPath: .status.selector
schema:
  openAPIV3Schema:
    properties:
      spec:
        properties:
          flow:
            properties:
              dataInputSchema:
                properties:
                  schema: &freeForm {type: null, additionalProperties: null, x-kubernetes-preserve-unknown-fields: true}
              events: {items: {properties: {metadata: *freeForm, dataOnly: {default: true}}}}
              functions: {items: {properties: {metadata: *freeForm}}}
              states: {items: {properties: {metadata: *freeForm}}}
          persistence:
            maxProperties: null
            # An empty block turns persistence off, so what another writer adds to it is a change.
            x-kubecr-presence: true
            x-kubecr-whole: true
            x-kubecr-exclusive: [dbMigrationStrategy, migrateDBOnStartUp]
            properties:
              migrateDBOnStartUp: {type: boolean}
              dbMigrationStrategy: {type: string, default: service, enum: [service, job, none]}
              postgresql:
                x-kubecr-presence: true
                x-kubecr-exclusive: [jdbcUrl, serviceRef]
                x-kubecr-needs-one: [jdbcUrl, serviceRef]
                properties:
                  serviceRef: {properties: {port: {minimum: 1, maximum: 65535}}}
          podTemplate:
            properties:
              replicas: {minimum: 0, x-kubecr-presence: true}
              podDisruptionBudget: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubecr-presence: true}
          resources:
            properties:
              configMaps: {items: {properties: {configMap: {properties: {name: {default: ""}}}}}}
          sink:
            x-kubecr-presence: true
            x-kubecr-whole: true
            x-kubecr-needs-one: [ref, uri]
            x-kubecr-advisory: true
            properties:
              audience: &string {type: string}
              uri: &url {type: string, x-kubecr-url: true}
              ref: {x-kubecr-needs-one: [apiVersion, group], x-kubecr-advisory: true}
          sources:
            type: array
            items:
              type: object
              required: [eventType]
              x-kubecr-needs-one: [ref, uri]
              x-kubecr-advisory: true
              properties:
                eventType: *string
                uri: *url
                CACerts: *string
                audience: *string
                ref:
                  type: object
                  required: [kind, name]
                  properties: {address: *string, apiVersion: *string, group: *string, kind: *string, name: *string, namespace: *string}
      status:
        properties:
          address: {properties: {audience: *string}}
          flowCRC: {type: integer, format: int64}
          platform: &reference
            type: object
            required: [name, namespace]
            properties: {name: *string, namespace: *string}
          triggers: {type: array, items: *reference}
          replicas: {type: integer, format: int32}
          selector: *string
