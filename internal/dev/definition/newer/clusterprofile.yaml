# What later releases of the API added, and the provider's own keywords (see crd.Schema).
# A JSON merge patch on the oldest definition's version.
schema:
  openAPIV3Schema:
    properties:
      status:
        properties:
          conditions:
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [type]
            x-kubecr-shared: true
          properties:
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [name]
            x-kubecr-shared: true
            items: {properties: {lastObservedTime: {type: string, format: date-time}}}
          accessProviders: &providers
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [name]
            x-kubecr-shared: true
            items:
              type: object
              required: [name]
              properties:
                name: &string {type: string}
                cluster:
                  type: object
                  required: [server]
                  # Any key here changes how consumers connect.
                  x-kubecr-whole: true
                  properties:
                    server: *string
                    certificate-authority: *string
                    certificate-authority-data: {type: string, format: byte}
                    disable-compression: {type: boolean}
                    insecure-skip-tls-verify: {type: boolean}
                    proxy-url: *string
                    tls-server-name: *string
                    extensions:
                      type: array
                      x-kubecr-sorted-by: name
                      items:
                        type: object
                        required: [extension, name]
                        properties:
                          name: *string
                          extension: {type: object, x-kubernetes-preserve-unknown-fields: true}
          credentialProviders: *providers
