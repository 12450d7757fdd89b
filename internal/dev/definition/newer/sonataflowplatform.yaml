# What later releases of the operator added, and the provider's own keywords (see crd.Schema).
# A JSON merge patch on the oldest definition's version. Pod fields come from Kubernetes' Go types.
schema:
  openAPIV3Schema:
    properties:
      spec:
        properties:
          build:
            properties:
              config:
                properties:
                  strategy: {x-kubecr-enum: [operator, platform]}
                  timeout: {x-kubecr-duration: true}
              template:
                properties:
                  timeout: {x-kubecr-duration: true}
          eventing:
            properties:
              broker: &destination
                x-kubecr-presence: true
                x-kubecr-whole: true
                x-kubecr-needs-one: [ref, uri]
                x-kubecr-advisory: true
                properties:
                  uri: {x-kubecr-url: true}
                  ref: {x-kubecr-needs-one: [apiVersion, group], x-kubecr-advisory: true}
          persistence:
            properties:
              postgresql: &postgresql
                x-kubecr-presence: true
                x-kubecr-exclusive: [jdbcUrl, serviceRef]
                x-kubecr-needs-one: [jdbcUrl, serviceRef]
                properties:
                  serviceRef: {properties: {port: {minimum: 1, maximum: 65535}}}
          properties:
            properties:
              flow:
                items:
                  x-kubecr-exclusive: [value, valueFrom]
                  x-kubecr-advisory: true
                  properties:
                    valueFrom:
                      x-kubecr-exclusive: [configMapKeyRef, secretKeyRef]
                      x-kubecr-advisory: true
          services:
            # Even an empty one keeps a cluster platform's services out.
            x-kubecr-presence: true
            properties:
              dataIndex:
                x-kubecr-presence: true
                x-kubecr-enables: true
                properties:
                  enabled: &enabled {x-kubecr-presence: true}
                  persistence: &persistence
                    maxProperties: null
                    x-kubecr-presence: true
                    x-kubecr-whole: true
                    x-kubecr-exclusive: [dbMigrationStrategy, migrateDBOnStartUp]
                    properties:
                      dbMigrationStrategy: {type: string, default: service, x-kubecr-enum: [service, job, none]}
                      postgresql: *postgresql
                  source: *destination
              jobService:
                x-kubecr-presence: true
                x-kubecr-enables: true
                properties:
                  enabled: *enabled
                  persistence: *persistence
                  sink: *destination
                  source: *destination
      status:
        properties:
          sonataFlowPlatformDBMigrationPhase:
            type: object
            properties: {dbMigrationStatus: &string {type: string}, message: *string, reason: *string}
