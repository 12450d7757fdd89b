# The oldest definition that the provider supports, without descriptions.
# From the Apache KIE SonataFlow operator, Apache-2.0.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sonataflows.sonataflow.org}
spec:
  group: sonataflow.org
  names:
    kind: SonataFlow
    listKind: SonataFlowList
    plural: sonataflows
    shortNames: [sf, workflow, workflows]
    singular: sonataflow
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - {jsonPath: .metadata.annotations.sonataflow\.org\/profile, name: Profile, type: string}
    - {jsonPath: .metadata.annotations.sonataflow\.org\/version, name: Version, type: string}
    - {jsonPath: .status.endpoint, name: URL, type: string}
    - {jsonPath: '.status.conditions[?(@.type==''Running'')].status', name: Ready, type: string}
    - {jsonPath: '.status.conditions[?(@.type==''Running'')].reason', name: Reason, type: string}
    name: v1alpha08
    schema:
      openAPIV3Schema:
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            properties:
              flow:
                properties:
                  annotations:
                    items: {type: string}
                    type: array
                  auth: {x-kubernetes-preserve-unknown-fields: true}
                  autoRetries: {type: boolean}
                  constants:
                    additionalProperties: {format: byte, type: string}
                    type: object
                  dataInputSchema:
                    properties:
                      failOnValidationErrors: {type: boolean}
                      schema: {type: string}
                    required: [failOnValidationErrors, schema]
                    type: object
                  errors:
                    items:
                      properties:
                        code: {type: string}
                        description: {type: string}
                        name: {type: string}
                      required: [name]
                      type: object
                    type: array
                  events:
                    items:
                      properties:
                        correlation:
                          items:
                            properties:
                              contextAttributeName: {type: string}
                              contextAttributeValue: {type: string}
                            required: [contextAttributeName]
                            type: object
                          type: array
                        dataOnly: {type: boolean}
                        kind:
                          default: consumed
                          enum: [consumed, produced]
                          type: string
                        metadata:
                          additionalProperties: {type: object}
                          type: object
                        name: {type: string}
                        source: {type: string}
                        type: {type: string}
                      required: [name, type]
                      type: object
                    type: array
                  functions:
                    items:
                      properties:
                        authRef: {type: string}
                        metadata:
                          additionalProperties: {type: object}
                          type: object
                        name: {type: string}
                        operation: {type: string}
                        type:
                          default: rest
                          enum: [rest, rpc, expression, graphql, odata, asyncapi, custom]
                          type: string
                      required: [name, operation]
                      type: object
                    type: array
                  keepActive: {type: boolean}
                  metadata: {x-kubernetes-preserve-unknown-fields: true}
                  retries:
                    items:
                      properties:
                        delay: {type: string}
                        increment: {type: string}
                        jitter:
                          properties:
                            floatVal: {type: number}
                            strVal: {type: string}
                            type: {format: int64, type: integer}
                          type: object
                        maxAttempts:
                          anyOf:
                          - {type: integer}
                          - {type: string}
                          x-kubernetes-int-or-string: true
                        maxDelay: {type: string}
                        multiplier:
                          properties:
                            floatVal: {type: number}
                            strVal: {type: string}
                            type: {format: int64, type: integer}
                          type: object
                        name: {type: string}
                      required: [maxAttempts, name]
                      type: object
                    type: array
                  secrets:
                    items: {type: string}
                    type: array
                  start: {x-kubernetes-preserve-unknown-fields: true}
                  states:
                    items:
                      properties:
                        callbackState:
                          properties:
                            action:
                              properties:
                                actionDataFilter:
                                  properties:
                                    fromStateData: {type: string}
                                    results: {type: string}
                                    toStateData: {type: string}
                                    useResults: {type: boolean}
                                  type: object
                                condition: {type: string}
                                eventRef:
                                  properties:
                                    contextAttributes:
                                      additionalProperties: {type: object}
                                      type: object
                                    data: {type: object}
                                    invoke:
                                      default: sync
                                      enum: [async, sync]
                                      type: string
                                    resultEventRef: {type: string}
                                    resultEventTimeout: {type: string}
                                    triggerEventRef: {type: string}
                                  required: [resultEventRef, triggerEventRef]
                                  type: object
                                functionRef:
                                  properties:
                                    arguments:
                                      additionalProperties: {type: object}
                                      type: object
                                    invoke:
                                      default: sync
                                      enum: [async, sync]
                                      type: string
                                    refName: {type: string}
                                    selectionSet: {type: string}
                                  required: [refName]
                                  type: object
                                id: {type: string}
                                name: {type: string}
                                nonRetryableErrors:
                                  items: {type: string}
                                  type: array
                                retryRef: {type: string}
                                retryableErrors:
                                  items: {type: string}
                                  type: array
                                sleep:
                                  properties:
                                    after: {type: string}
                                    before: {type: string}
                                  type: object
                                subFlowRef:
                                  properties:
                                    invoke:
                                      default: sync
                                      enum: [async, sync]
                                      type: string
                                    onParentComplete:
                                      default: terminate
                                      enum: [terminate, continue]
                                      type: string
                                    version: {type: string}
                                    workflowId: {type: string}
                                  required: [workflowId]
                                  type: object
                              type: object
                            eventDataFilter:
                              properties:
                                data: {type: string}
                                toStateData: {type: string}
                                useData: {type: boolean}
                              type: object
                            eventRef: {type: string}
                            timeouts:
                              properties:
                                actionExecTimeout: {type: string}
                                eventTimeout: {type: string}
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [action, eventRef]
                          type: object
                        compensatedBy: {type: string}
                        delayState:
                          properties:
                            timeDelay: {type: string}
                          required: [timeDelay]
                          type: object
                        end: {x-kubernetes-preserve-unknown-fields: true}
                        eventState:
                          properties:
                            exclusive: {default: true, type: boolean}
                            onEvents:
                              items:
                                properties:
                                  actionMode:
                                    default: sequential
                                    enum: [sequential, parallel]
                                    type: string
                                  actions:
                                    items:
                                      properties:
                                        actionDataFilter:
                                          properties:
                                            fromStateData: {type: string}
                                            results: {type: string}
                                            toStateData: {type: string}
                                            useResults: {type: boolean}
                                          type: object
                                        condition: {type: string}
                                        eventRef:
                                          properties:
                                            contextAttributes:
                                              additionalProperties: {type: object}
                                              type: object
                                            data: {type: object}
                                            invoke:
                                              default: sync
                                              enum: [async, sync]
                                              type: string
                                            resultEventRef: {type: string}
                                            resultEventTimeout: {type: string}
                                            triggerEventRef: {type: string}
                                          required: [resultEventRef, triggerEventRef]
                                          type: object
                                        functionRef:
                                          properties:
                                            arguments:
                                              additionalProperties: {type: object}
                                              type: object
                                            invoke:
                                              default: sync
                                              enum: [async, sync]
                                              type: string
                                            refName: {type: string}
                                            selectionSet: {type: string}
                                          required: [refName]
                                          type: object
                                        id: {type: string}
                                        name: {type: string}
                                        nonRetryableErrors:
                                          items: {type: string}
                                          type: array
                                        retryRef: {type: string}
                                        retryableErrors:
                                          items: {type: string}
                                          type: array
                                        sleep:
                                          properties:
                                            after: {type: string}
                                            before: {type: string}
                                          type: object
                                        subFlowRef:
                                          properties:
                                            invoke:
                                              default: sync
                                              enum: [async, sync]
                                              type: string
                                            onParentComplete:
                                              default: terminate
                                              enum: [terminate, continue]
                                              type: string
                                            version: {type: string}
                                            workflowId: {type: string}
                                          required: [workflowId]
                                          type: object
                                      type: object
                                    type: array
                                  eventDataFilter:
                                    properties:
                                      data: {type: string}
                                      toStateData: {type: string}
                                      useData: {type: boolean}
                                    type: object
                                  eventRefs:
                                    items: {type: string}
                                    minItems: 1
                                    type: array
                                required: [eventRefs]
                                type: object
                              minItems: 1
                              type: array
                            timeouts:
                              properties:
                                actionExecTimeout: {type: string}
                                eventTimeout: {type: string}
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [onEvents]
                          type: object
                        forEachState:
                          properties:
                            actions:
                              items:
                                properties:
                                  actionDataFilter:
                                    properties:
                                      fromStateData: {type: string}
                                      results: {type: string}
                                      toStateData: {type: string}
                                      useResults: {type: boolean}
                                    type: object
                                  condition: {type: string}
                                  eventRef:
                                    properties:
                                      contextAttributes:
                                        additionalProperties: {type: object}
                                        type: object
                                      data: {type: object}
                                      invoke:
                                        default: sync
                                        enum: [async, sync]
                                        type: string
                                      resultEventRef: {type: string}
                                      resultEventTimeout: {type: string}
                                      triggerEventRef: {type: string}
                                    required: [resultEventRef, triggerEventRef]
                                    type: object
                                  functionRef:
                                    properties:
                                      arguments:
                                        additionalProperties: {type: object}
                                        type: object
                                      invoke:
                                        default: sync
                                        enum: [async, sync]
                                        type: string
                                      refName: {type: string}
                                      selectionSet: {type: string}
                                    required: [refName]
                                    type: object
                                  id: {type: string}
                                  name: {type: string}
                                  nonRetryableErrors:
                                    items: {type: string}
                                    type: array
                                  retryRef: {type: string}
                                  retryableErrors:
                                    items: {type: string}
                                    type: array
                                  sleep:
                                    properties:
                                      after: {type: string}
                                      before: {type: string}
                                    type: object
                                  subFlowRef:
                                    properties:
                                      invoke:
                                        default: sync
                                        enum: [async, sync]
                                        type: string
                                      onParentComplete:
                                        default: terminate
                                        enum: [terminate, continue]
                                        type: string
                                      version: {type: string}
                                      workflowId: {type: string}
                                    required: [workflowId]
                                    type: object
                                type: object
                              minItems: 0
                              type: array
                            batchSize:
                              anyOf:
                              - {type: integer}
                              - {type: string}
                              x-kubernetes-int-or-string: true
                            inputCollection: {type: string}
                            iterationParam: {type: string}
                            mode:
                              default: parallel
                              enum: [sequential, parallel]
                              type: string
                            outputCollection: {type: string}
                            timeouts:
                              properties:
                                actionExecTimeout: {type: string}
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [inputCollection]
                          type: object
                        id: {type: string}
                        injectState:
                          properties:
                            data:
                              additionalProperties: {type: object}
                              minProperties: 1
                              type: object
                            timeouts:
                              properties:
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [data]
                          type: object
                        metadata:
                          additionalProperties: {type: object}
                          type: object
                        name: {type: string}
                        onErrors:
                          items:
                            properties:
                              end: {x-kubernetes-preserve-unknown-fields: true}
                              errorRef: {type: string}
                              errorRefs:
                                items: {type: string}
                                type: array
                              transition: {x-kubernetes-preserve-unknown-fields: true}
                            type: object
                          type: array
                        operationState:
                          properties:
                            actionMode:
                              default: sequential
                              enum: [sequential, parallel]
                              type: string
                            actions:
                              items:
                                properties:
                                  actionDataFilter:
                                    properties:
                                      fromStateData: {type: string}
                                      results: {type: string}
                                      toStateData: {type: string}
                                      useResults: {type: boolean}
                                    type: object
                                  condition: {type: string}
                                  eventRef:
                                    properties:
                                      contextAttributes:
                                        additionalProperties: {type: object}
                                        type: object
                                      data: {type: object}
                                      invoke:
                                        default: sync
                                        enum: [async, sync]
                                        type: string
                                      resultEventRef: {type: string}
                                      resultEventTimeout: {type: string}
                                      triggerEventRef: {type: string}
                                    required: [resultEventRef, triggerEventRef]
                                    type: object
                                  functionRef:
                                    properties:
                                      arguments:
                                        additionalProperties: {type: object}
                                        type: object
                                      invoke:
                                        default: sync
                                        enum: [async, sync]
                                        type: string
                                      refName: {type: string}
                                      selectionSet: {type: string}
                                    required: [refName]
                                    type: object
                                  id: {type: string}
                                  name: {type: string}
                                  nonRetryableErrors:
                                    items: {type: string}
                                    type: array
                                  retryRef: {type: string}
                                  retryableErrors:
                                    items: {type: string}
                                    type: array
                                  sleep:
                                    properties:
                                      after: {type: string}
                                      before: {type: string}
                                    type: object
                                  subFlowRef:
                                    properties:
                                      invoke:
                                        default: sync
                                        enum: [async, sync]
                                        type: string
                                      onParentComplete:
                                        default: terminate
                                        enum: [terminate, continue]
                                        type: string
                                      version: {type: string}
                                      workflowId: {type: string}
                                    required: [workflowId]
                                    type: object
                                type: object
                              minItems: 0
                              type: array
                            timeouts:
                              properties:
                                actionExecTimeout: {type: string}
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [actions]
                          type: object
                        parallelState:
                          properties:
                            branches:
                              items:
                                properties:
                                  actions:
                                    items:
                                      properties:
                                        actionDataFilter:
                                          properties:
                                            fromStateData: {type: string}
                                            results: {type: string}
                                            toStateData: {type: string}
                                            useResults: {type: boolean}
                                          type: object
                                        condition: {type: string}
                                        eventRef:
                                          properties:
                                            contextAttributes:
                                              additionalProperties: {type: object}
                                              type: object
                                            data: {type: object}
                                            invoke:
                                              default: sync
                                              enum: [async, sync]
                                              type: string
                                            resultEventRef: {type: string}
                                            resultEventTimeout: {type: string}
                                            triggerEventRef: {type: string}
                                          required: [resultEventRef, triggerEventRef]
                                          type: object
                                        functionRef:
                                          properties:
                                            arguments:
                                              additionalProperties: {type: object}
                                              type: object
                                            invoke:
                                              default: sync
                                              enum: [async, sync]
                                              type: string
                                            refName: {type: string}
                                            selectionSet: {type: string}
                                          required: [refName]
                                          type: object
                                        id: {type: string}
                                        name: {type: string}
                                        nonRetryableErrors:
                                          items: {type: string}
                                          type: array
                                        retryRef: {type: string}
                                        retryableErrors:
                                          items: {type: string}
                                          type: array
                                        sleep:
                                          properties:
                                            after: {type: string}
                                            before: {type: string}
                                          type: object
                                        subFlowRef:
                                          properties:
                                            invoke:
                                              default: sync
                                              enum: [async, sync]
                                              type: string
                                            onParentComplete:
                                              default: terminate
                                              enum: [terminate, continue]
                                              type: string
                                            version: {type: string}
                                            workflowId: {type: string}
                                          required: [workflowId]
                                          type: object
                                      type: object
                                    minItems: 1
                                    type: array
                                  name: {type: string}
                                  timeouts:
                                    properties:
                                      actionExecTimeout: {type: string}
                                      branchExecTimeout: {type: string}
                                    type: object
                                required: [actions, name]
                                type: object
                              minItems: 1
                              type: array
                            completionType:
                              default: allOf
                              enum: [allOf, atLeast]
                              type: string
                            numCompleted:
                              anyOf:
                              - {type: integer}
                              - {type: string}
                              x-kubernetes-int-or-string: true
                            timeouts:
                              properties:
                                branchExecTimeout: {type: string}
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [branches]
                          type: object
                        sleepState:
                          properties:
                            duration: {type: string}
                            timeouts:
                              properties:
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [duration]
                          type: object
                        stateDataFilter:
                          properties:
                            input: {type: string}
                            output: {type: string}
                          type: object
                        switchState:
                          properties:
                            dataConditions:
                              items:
                                properties:
                                  condition: {type: string}
                                  end:
                                    properties:
                                      compensate: {type: boolean}
                                      continueAs:
                                        properties:
                                          data: {type: object}
                                          version: {type: string}
                                          workflowExecTimeout:
                                            properties:
                                              duration: {default: unlimited, type: string}
                                              interrupt: {type: boolean}
                                              runBefore: {type: string}
                                            required: [duration]
                                            type: object
                                          workflowId: {type: string}
                                        required: [workflowId]
                                        type: object
                                      produceEvents:
                                        items:
                                          properties:
                                            contextAttributes:
                                              additionalProperties: {type: string}
                                              type: object
                                            data: {type: object}
                                            eventRef: {type: string}
                                          required: [eventRef]
                                          type: object
                                        type: array
                                      terminate: {type: boolean}
                                    type: object
                                  metadata:
                                    additionalProperties: {type: object}
                                    type: object
                                  name: {type: string}
                                  transition:
                                    properties:
                                      compensate: {default: false, type: boolean}
                                      nextState: {type: string}
                                      produceEvents:
                                        items:
                                          properties:
                                            contextAttributes:
                                              additionalProperties: {type: string}
                                              type: object
                                            data: {type: object}
                                            eventRef: {type: string}
                                          required: [eventRef]
                                          type: object
                                        type: array
                                    required: [nextState]
                                    type: object
                                required: [condition, end]
                                type: object
                              type: array
                            defaultCondition:
                              properties:
                                end: {x-kubernetes-preserve-unknown-fields: true}
                                transition: {x-kubernetes-preserve-unknown-fields: true}
                              type: object
                            eventConditions:
                              items:
                                properties:
                                  end: {x-kubernetes-preserve-unknown-fields: true}
                                  eventDataFilter:
                                    properties:
                                      data: {type: string}
                                      toStateData: {type: string}
                                      useData: {type: boolean}
                                    type: object
                                  eventRef: {type: string}
                                  metadata: {x-kubernetes-preserve-unknown-fields: true}
                                  name: {type: string}
                                  transition: {x-kubernetes-preserve-unknown-fields: true}
                                required: [eventRef]
                                type: object
                              type: array
                            timeouts:
                              properties:
                                eventTimeout: {type: string}
                                stateExecTimeout:
                                  properties:
                                    single: {type: string}
                                    total: {type: string}
                                  required: [total]
                                  type: object
                              type: object
                          required: [defaultCondition]
                          type: object
                        transition: {x-kubernetes-preserve-unknown-fields: true}
                        type:
                          enum: [delay, callback, event, foreach, inject, operation, parallel, sleep, switch]
                          type: string
                        usedForCompensation: {type: boolean}
                      required: [name, type]
                      type: object
                    minItems: 1
                    type: array
                    x-kubernetes-preserve-unknown-fields: true
                  timeouts:
                    properties:
                      actionExecTimeout: {type: string}
                      branchExecTimeout: {type: string}
                      eventTimeout: {type: string}
                      stateExecTimeout:
                        properties:
                          single: {type: string}
                          total: {type: string}
                        required: [total]
                        type: object
                      workflowExecTimeout:
                        properties:
                          duration: {default: unlimited, type: string}
                          interrupt: {type: boolean}
                          runBefore: {type: string}
                        required: [duration]
                        type: object
                    type: object
                required: [states]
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
                          databaseSchema: {type: string}
                          name: {type: string}
                          namespace: {type: string}
                          port: {type: integer}
                        required: [name]
                        type: object
                    required: [secretRef]
                    type: object
                type: object
              podTemplate:
                properties:
                  activeDeadlineSeconds: {format: int64, type: integer}
                  affinity:
                    properties:
                      nodeAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                preference:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                    matchFields:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                  type: object
                                  x-kubernetes-map-type: atomic
                                weight: {format: int32, type: integer}
                              required: [preference, weight]
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            properties:
                              nodeSelectorTerms:
                                items:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                    matchFields:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                  type: object
                                  x-kubernetes-map-type: atomic
                                type: array
                            required: [nodeSelectorTerms]
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      podAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key: {type: string}
                                              operator: {type: string}
                                              values:
                                                items: {type: string}
                                                type: array
                                            required: [key, operator]
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties: {type: string}
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key: {type: string}
                                              operator: {type: string}
                                              values:
                                                items: {type: string}
                                                type: array
                                            required: [key, operator]
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties: {type: string}
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items: {type: string}
                                      type: array
                                    topologyKey: {type: string}
                                  required: [topologyKey]
                                  type: object
                                weight: {format: int32, type: integer}
                              required: [podAffinityTerm, weight]
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties: {type: string}
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties: {type: string}
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items: {type: string}
                                  type: array
                                topologyKey: {type: string}
                              required: [topologyKey]
                              type: object
                            type: array
                        type: object
                      podAntiAffinity:
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key: {type: string}
                                              operator: {type: string}
                                              values:
                                                items: {type: string}
                                                type: array
                                            required: [key, operator]
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties: {type: string}
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key: {type: string}
                                              operator: {type: string}
                                              values:
                                                items: {type: string}
                                                type: array
                                            required: [key, operator]
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties: {type: string}
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items: {type: string}
                                      type: array
                                    topologyKey: {type: string}
                                  required: [topologyKey]
                                  type: object
                                weight: {format: int32, type: integer}
                              required: [podAffinityTerm, weight]
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                labelSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties: {type: string}
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaceSelector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key: {type: string}
                                          operator: {type: string}
                                          values:
                                            items: {type: string}
                                            type: array
                                        required: [key, operator]
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties: {type: string}
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items: {type: string}
                                  type: array
                                topologyKey: {type: string}
                              required: [topologyKey]
                              type: object
                            type: array
                        type: object
                    type: object
                  automountServiceAccountToken: {type: boolean}
                  container:
                    properties:
                      args:
                        items: {type: string}
                        type: array
                      command:
                        items: {type: string}
                        type: array
                      env:
                        items:
                          properties:
                            name: {type: string}
                            value: {type: string}
                            valueFrom:
                              properties:
                                configMapKeyRef:
                                  properties:
                                    key: {type: string}
                                    name: {type: string}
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
                                    name: {type: string}
                                    optional: {type: boolean}
                                  required: [key]
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                          required: [name]
                          type: object
                        type: array
                      envFrom:
                        items:
                          properties:
                            configMapRef:
                              properties:
                                name: {type: string}
                                optional: {type: boolean}
                              type: object
                              x-kubernetes-map-type: atomic
                            prefix: {type: string}
                            secretRef:
                              properties:
                                name: {type: string}
                                optional: {type: boolean}
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                        type: array
                      image: {type: string}
                      imagePullPolicy: {type: string}
                      lifecycle:
                        properties:
                          postStart:
                            properties:
                              exec:
                                properties:
                                  command:
                                    items: {type: string}
                                    type: array
                                type: object
                              httpGet:
                                properties:
                                  host: {type: string}
                                  httpHeaders:
                                    items:
                                      properties:
                                        name: {type: string}
                                        value: {type: string}
                                      required: [name, value]
                                      type: object
                                    type: array
                                  path: {type: string}
                                  port:
                                    anyOf:
                                    - {type: integer}
                                    - {type: string}
                                    x-kubernetes-int-or-string: true
                                  scheme: {type: string}
                                required: [port]
                                type: object
                              tcpSocket:
                                properties:
                                  host: {type: string}
                                  port:
                                    anyOf:
                                    - {type: integer}
                                    - {type: string}
                                    x-kubernetes-int-or-string: true
                                required: [port]
                                type: object
                            type: object
                          preStop:
                            properties:
                              exec:
                                properties:
                                  command:
                                    items: {type: string}
                                    type: array
                                type: object
                              httpGet:
                                properties:
                                  host: {type: string}
                                  httpHeaders:
                                    items:
                                      properties:
                                        name: {type: string}
                                        value: {type: string}
                                      required: [name, value]
                                      type: object
                                    type: array
                                  path: {type: string}
                                  port:
                                    anyOf:
                                    - {type: integer}
                                    - {type: string}
                                    x-kubernetes-int-or-string: true
                                  scheme: {type: string}
                                required: [port]
                                type: object
                              tcpSocket:
                                properties:
                                  host: {type: string}
                                  port:
                                    anyOf:
                                    - {type: integer}
                                    - {type: string}
                                    x-kubernetes-int-or-string: true
                                required: [port]
                                type: object
                            type: object
                        type: object
                      livenessProbe:
                        properties:
                          exec:
                            properties:
                              command:
                                items: {type: string}
                                type: array
                            type: object
                          failureThreshold: {format: int32, type: integer}
                          grpc:
                            properties:
                              port: {format: int32, type: integer}
                              service: {type: string}
                            required: [port]
                            type: object
                          httpGet:
                            properties:
                              host: {type: string}
                              httpHeaders:
                                items:
                                  properties:
                                    name: {type: string}
                                    value: {type: string}
                                  required: [name, value]
                                  type: object
                                type: array
                              path: {type: string}
                              port:
                                anyOf:
                                - {type: integer}
                                - {type: string}
                                x-kubernetes-int-or-string: true
                              scheme: {type: string}
                            required: [port]
                            type: object
                          initialDelaySeconds: {format: int32, type: integer}
                          periodSeconds: {format: int32, type: integer}
                          successThreshold: {format: int32, type: integer}
                          tcpSocket:
                            properties:
                              host: {type: string}
                              port:
                                anyOf:
                                - {type: integer}
                                - {type: string}
                                x-kubernetes-int-or-string: true
                            required: [port]
                            type: object
                          terminationGracePeriodSeconds: {format: int64, type: integer}
                          timeoutSeconds: {format: int32, type: integer}
                        type: object
                      ports:
                        items:
                          properties:
                            containerPort: {format: int32, type: integer}
                            hostIP: {type: string}
                            hostPort: {format: int32, type: integer}
                            name: {type: string}
                            protocol: {default: TCP, type: string}
                          required: [containerPort]
                          type: object
                        type: array
                        x-kubernetes-list-map-keys: [containerPort, protocol]
                        x-kubernetes-list-type: map
                      readinessProbe:
                        properties:
                          exec:
                            properties:
                              command:
                                items: {type: string}
                                type: array
                            type: object
                          failureThreshold: {format: int32, type: integer}
                          grpc:
                            properties:
                              port: {format: int32, type: integer}
                              service: {type: string}
                            required: [port]
                            type: object
                          httpGet:
                            properties:
                              host: {type: string}
                              httpHeaders:
                                items:
                                  properties:
                                    name: {type: string}
                                    value: {type: string}
                                  required: [name, value]
                                  type: object
                                type: array
                              path: {type: string}
                              port:
                                anyOf:
                                - {type: integer}
                                - {type: string}
                                x-kubernetes-int-or-string: true
                              scheme: {type: string}
                            required: [port]
                            type: object
                          initialDelaySeconds: {format: int32, type: integer}
                          periodSeconds: {format: int32, type: integer}
                          successThreshold: {format: int32, type: integer}
                          tcpSocket:
                            properties:
                              host: {type: string}
                              port:
                                anyOf:
                                - {type: integer}
                                - {type: string}
                                x-kubernetes-int-or-string: true
                            required: [port]
                            type: object
                          terminationGracePeriodSeconds: {format: int64, type: integer}
                          timeoutSeconds: {format: int32, type: integer}
                        type: object
                      resizePolicy:
                        items:
                          properties:
                            resourceName: {type: string}
                            restartPolicy: {type: string}
                          required: [resourceName, restartPolicy]
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      resources:
                        properties:
                          claims:
                            items:
                              properties:
                                name: {type: string}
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
                      securityContext:
                        properties:
                          allowPrivilegeEscalation: {type: boolean}
                          capabilities:
                            properties:
                              add:
                                items: {type: string}
                                type: array
                              drop:
                                items: {type: string}
                                type: array
                            type: object
                          privileged: {type: boolean}
                          procMount: {type: string}
                          readOnlyRootFilesystem: {type: boolean}
                          runAsGroup: {format: int64, type: integer}
                          runAsNonRoot: {type: boolean}
                          runAsUser: {format: int64, type: integer}
                          seLinuxOptions:
                            properties:
                              level: {type: string}
                              role: {type: string}
                              type: {type: string}
                              user: {type: string}
                            type: object
                          seccompProfile:
                            properties:
                              localhostProfile: {type: string}
                              type: {type: string}
                            required: [type]
                            type: object
                          windowsOptions:
                            properties:
                              gmsaCredentialSpec: {type: string}
                              gmsaCredentialSpecName: {type: string}
                              hostProcess: {type: boolean}
                              runAsUserName: {type: string}
                            type: object
                        type: object
                      startupProbe:
                        properties:
                          exec:
                            properties:
                              command:
                                items: {type: string}
                                type: array
                            type: object
                          failureThreshold: {format: int32, type: integer}
                          grpc:
                            properties:
                              port: {format: int32, type: integer}
                              service: {type: string}
                            required: [port]
                            type: object
                          httpGet:
                            properties:
                              host: {type: string}
                              httpHeaders:
                                items:
                                  properties:
                                    name: {type: string}
                                    value: {type: string}
                                  required: [name, value]
                                  type: object
                                type: array
                              path: {type: string}
                              port:
                                anyOf:
                                - {type: integer}
                                - {type: string}
                                x-kubernetes-int-or-string: true
                              scheme: {type: string}
                            required: [port]
                            type: object
                          initialDelaySeconds: {format: int32, type: integer}
                          periodSeconds: {format: int32, type: integer}
                          successThreshold: {format: int32, type: integer}
                          tcpSocket:
                            properties:
                              host: {type: string}
                              port:
                                anyOf:
                                - {type: integer}
                                - {type: string}
                                x-kubernetes-int-or-string: true
                            required: [port]
                            type: object
                          terminationGracePeriodSeconds: {format: int64, type: integer}
                          timeoutSeconds: {format: int32, type: integer}
                        type: object
                      stdin: {type: boolean}
                      stdinOnce: {type: boolean}
                      terminationMessagePath: {type: string}
                      terminationMessagePolicy: {type: string}
                      tty: {type: boolean}
                      volumeDevices:
                        items:
                          properties:
                            devicePath: {type: string}
                            name: {type: string}
                          required: [devicePath, name]
                          type: object
                        type: array
                      volumeMounts:
                        items:
                          properties:
                            mountPath: {type: string}
                            mountPropagation: {type: string}
                            name: {type: string}
                            readOnly: {type: boolean}
                            subPath: {type: string}
                            subPathExpr: {type: string}
                          required: [mountPath, name]
                          type: object
                        type: array
                    type: object
                  containers:
                    items:
                      properties:
                        args:
                          items: {type: string}
                          type: array
                        command:
                          items: {type: string}
                          type: array
                        env:
                          items:
                            properties:
                              name: {type: string}
                              value: {type: string}
                              valueFrom:
                                properties:
                                  configMapKeyRef:
                                    properties:
                                      key: {type: string}
                                      name: {type: string}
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
                                      name: {type: string}
                                      optional: {type: boolean}
                                    required: [key]
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                            required: [name]
                            type: object
                          type: array
                        envFrom:
                          items:
                            properties:
                              configMapRef:
                                properties:
                                  name: {type: string}
                                  optional: {type: boolean}
                                type: object
                                x-kubernetes-map-type: atomic
                              prefix: {type: string}
                              secretRef:
                                properties:
                                  name: {type: string}
                                  optional: {type: boolean}
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                        image: {type: string}
                        imagePullPolicy: {type: string}
                        lifecycle:
                          properties:
                            postStart:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items: {type: string}
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host: {type: string}
                                    httpHeaders:
                                      items:
                                        properties:
                                          name: {type: string}
                                          value: {type: string}
                                        required: [name, value]
                                        type: object
                                      type: array
                                    path: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                    scheme: {type: string}
                                  required: [port]
                                  type: object
                                tcpSocket:
                                  properties:
                                    host: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                  required: [port]
                                  type: object
                              type: object
                            preStop:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items: {type: string}
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host: {type: string}
                                    httpHeaders:
                                      items:
                                        properties:
                                          name: {type: string}
                                          value: {type: string}
                                        required: [name, value]
                                        type: object
                                      type: array
                                    path: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                    scheme: {type: string}
                                  required: [port]
                                  type: object
                                tcpSocket:
                                  properties:
                                    host: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                  required: [port]
                                  type: object
                              type: object
                          type: object
                        livenessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items: {type: string}
                                  type: array
                              type: object
                            failureThreshold: {format: int32, type: integer}
                            grpc:
                              properties:
                                port: {format: int32, type: integer}
                                service: {type: string}
                              required: [port]
                              type: object
                            httpGet:
                              properties:
                                host: {type: string}
                                httpHeaders:
                                  items:
                                    properties:
                                      name: {type: string}
                                      value: {type: string}
                                    required: [name, value]
                                    type: object
                                  type: array
                                path: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                                scheme: {type: string}
                              required: [port]
                              type: object
                            initialDelaySeconds: {format: int32, type: integer}
                            periodSeconds: {format: int32, type: integer}
                            successThreshold: {format: int32, type: integer}
                            tcpSocket:
                              properties:
                                host: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                              required: [port]
                              type: object
                            terminationGracePeriodSeconds: {format: int64, type: integer}
                            timeoutSeconds: {format: int32, type: integer}
                          type: object
                        name: {type: string}
                        ports:
                          items:
                            properties:
                              containerPort: {format: int32, type: integer}
                              hostIP: {type: string}
                              hostPort: {format: int32, type: integer}
                              name: {type: string}
                              protocol: {default: TCP, type: string}
                            required: [containerPort]
                            type: object
                          type: array
                          x-kubernetes-list-map-keys: [containerPort, protocol]
                          x-kubernetes-list-type: map
                        readinessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items: {type: string}
                                  type: array
                              type: object
                            failureThreshold: {format: int32, type: integer}
                            grpc:
                              properties:
                                port: {format: int32, type: integer}
                                service: {type: string}
                              required: [port]
                              type: object
                            httpGet:
                              properties:
                                host: {type: string}
                                httpHeaders:
                                  items:
                                    properties:
                                      name: {type: string}
                                      value: {type: string}
                                    required: [name, value]
                                    type: object
                                  type: array
                                path: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                                scheme: {type: string}
                              required: [port]
                              type: object
                            initialDelaySeconds: {format: int32, type: integer}
                            periodSeconds: {format: int32, type: integer}
                            successThreshold: {format: int32, type: integer}
                            tcpSocket:
                              properties:
                                host: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                              required: [port]
                              type: object
                            terminationGracePeriodSeconds: {format: int64, type: integer}
                            timeoutSeconds: {format: int32, type: integer}
                          type: object
                        resizePolicy:
                          items:
                            properties:
                              resourceName: {type: string}
                              restartPolicy: {type: string}
                            required: [resourceName, restartPolicy]
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        resources:
                          properties:
                            claims:
                              items:
                                properties:
                                  name: {type: string}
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
                        securityContext:
                          properties:
                            allowPrivilegeEscalation: {type: boolean}
                            capabilities:
                              properties:
                                add:
                                  items: {type: string}
                                  type: array
                                drop:
                                  items: {type: string}
                                  type: array
                              type: object
                            privileged: {type: boolean}
                            procMount: {type: string}
                            readOnlyRootFilesystem: {type: boolean}
                            runAsGroup: {format: int64, type: integer}
                            runAsNonRoot: {type: boolean}
                            runAsUser: {format: int64, type: integer}
                            seLinuxOptions:
                              properties:
                                level: {type: string}
                                role: {type: string}
                                type: {type: string}
                                user: {type: string}
                              type: object
                            seccompProfile:
                              properties:
                                localhostProfile: {type: string}
                                type: {type: string}
                              required: [type]
                              type: object
                            windowsOptions:
                              properties:
                                gmsaCredentialSpec: {type: string}
                                gmsaCredentialSpecName: {type: string}
                                hostProcess: {type: boolean}
                                runAsUserName: {type: string}
                              type: object
                          type: object
                        startupProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items: {type: string}
                                  type: array
                              type: object
                            failureThreshold: {format: int32, type: integer}
                            grpc:
                              properties:
                                port: {format: int32, type: integer}
                                service: {type: string}
                              required: [port]
                              type: object
                            httpGet:
                              properties:
                                host: {type: string}
                                httpHeaders:
                                  items:
                                    properties:
                                      name: {type: string}
                                      value: {type: string}
                                    required: [name, value]
                                    type: object
                                  type: array
                                path: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                                scheme: {type: string}
                              required: [port]
                              type: object
                            initialDelaySeconds: {format: int32, type: integer}
                            periodSeconds: {format: int32, type: integer}
                            successThreshold: {format: int32, type: integer}
                            tcpSocket:
                              properties:
                                host: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                              required: [port]
                              type: object
                            terminationGracePeriodSeconds: {format: int64, type: integer}
                            timeoutSeconds: {format: int32, type: integer}
                          type: object
                        stdin: {type: boolean}
                        stdinOnce: {type: boolean}
                        terminationMessagePath: {type: string}
                        terminationMessagePolicy: {type: string}
                        tty: {type: boolean}
                        volumeDevices:
                          items:
                            properties:
                              devicePath: {type: string}
                              name: {type: string}
                            required: [devicePath, name]
                            type: object
                          type: array
                        volumeMounts:
                          items:
                            properties:
                              mountPath: {type: string}
                              mountPropagation: {type: string}
                              name: {type: string}
                              readOnly: {type: boolean}
                              subPath: {type: string}
                              subPathExpr: {type: string}
                            required: [mountPath, name]
                            type: object
                          type: array
                        workingDir: {type: string}
                      required: [name]
                      type: object
                    type: array
                  deploymentModel:
                    enum: [kubernetes, knative]
                    type: string
                  dnsConfig:
                    properties:
                      nameservers:
                        items: {type: string}
                        type: array
                      options:
                        items:
                          properties:
                            name: {type: string}
                            value: {type: string}
                          type: object
                        type: array
                      searches:
                        items: {type: string}
                        type: array
                    type: object
                  dnsPolicy: {type: string}
                  enableServiceLinks: {type: boolean}
                  hostAliases:
                    items:
                      properties:
                        hostnames:
                          items: {type: string}
                          type: array
                        ip: {type: string}
                      type: object
                    type: array
                  hostIPC: {type: boolean}
                  hostNetwork: {type: boolean}
                  hostPID: {type: boolean}
                  hostUsers: {type: boolean}
                  hostname: {type: string}
                  imagePullSecrets:
                    items:
                      properties:
                        name: {type: string}
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  initContainers:
                    items:
                      properties:
                        args:
                          items: {type: string}
                          type: array
                        command:
                          items: {type: string}
                          type: array
                        env:
                          items:
                            properties:
                              name: {type: string}
                              value: {type: string}
                              valueFrom:
                                properties:
                                  configMapKeyRef:
                                    properties:
                                      key: {type: string}
                                      name: {type: string}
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
                                      name: {type: string}
                                      optional: {type: boolean}
                                    required: [key]
                                    type: object
                                    x-kubernetes-map-type: atomic
                                type: object
                            required: [name]
                            type: object
                          type: array
                        envFrom:
                          items:
                            properties:
                              configMapRef:
                                properties:
                                  name: {type: string}
                                  optional: {type: boolean}
                                type: object
                                x-kubernetes-map-type: atomic
                              prefix: {type: string}
                              secretRef:
                                properties:
                                  name: {type: string}
                                  optional: {type: boolean}
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                        image: {type: string}
                        imagePullPolicy: {type: string}
                        lifecycle:
                          properties:
                            postStart:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items: {type: string}
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host: {type: string}
                                    httpHeaders:
                                      items:
                                        properties:
                                          name: {type: string}
                                          value: {type: string}
                                        required: [name, value]
                                        type: object
                                      type: array
                                    path: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                    scheme: {type: string}
                                  required: [port]
                                  type: object
                                tcpSocket:
                                  properties:
                                    host: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                  required: [port]
                                  type: object
                              type: object
                            preStop:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items: {type: string}
                                      type: array
                                  type: object
                                httpGet:
                                  properties:
                                    host: {type: string}
                                    httpHeaders:
                                      items:
                                        properties:
                                          name: {type: string}
                                          value: {type: string}
                                        required: [name, value]
                                        type: object
                                      type: array
                                    path: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                    scheme: {type: string}
                                  required: [port]
                                  type: object
                                tcpSocket:
                                  properties:
                                    host: {type: string}
                                    port:
                                      anyOf:
                                      - {type: integer}
                                      - {type: string}
                                      x-kubernetes-int-or-string: true
                                  required: [port]
                                  type: object
                              type: object
                          type: object
                        livenessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items: {type: string}
                                  type: array
                              type: object
                            failureThreshold: {format: int32, type: integer}
                            grpc:
                              properties:
                                port: {format: int32, type: integer}
                                service: {type: string}
                              required: [port]
                              type: object
                            httpGet:
                              properties:
                                host: {type: string}
                                httpHeaders:
                                  items:
                                    properties:
                                      name: {type: string}
                                      value: {type: string}
                                    required: [name, value]
                                    type: object
                                  type: array
                                path: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                                scheme: {type: string}
                              required: [port]
                              type: object
                            initialDelaySeconds: {format: int32, type: integer}
                            periodSeconds: {format: int32, type: integer}
                            successThreshold: {format: int32, type: integer}
                            tcpSocket:
                              properties:
                                host: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                              required: [port]
                              type: object
                            terminationGracePeriodSeconds: {format: int64, type: integer}
                            timeoutSeconds: {format: int32, type: integer}
                          type: object
                        name: {type: string}
                        ports:
                          items:
                            properties:
                              containerPort: {format: int32, type: integer}
                              hostIP: {type: string}
                              hostPort: {format: int32, type: integer}
                              name: {type: string}
                              protocol: {default: TCP, type: string}
                            required: [containerPort]
                            type: object
                          type: array
                          x-kubernetes-list-map-keys: [containerPort, protocol]
                          x-kubernetes-list-type: map
                        readinessProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items: {type: string}
                                  type: array
                              type: object
                            failureThreshold: {format: int32, type: integer}
                            grpc:
                              properties:
                                port: {format: int32, type: integer}
                                service: {type: string}
                              required: [port]
                              type: object
                            httpGet:
                              properties:
                                host: {type: string}
                                httpHeaders:
                                  items:
                                    properties:
                                      name: {type: string}
                                      value: {type: string}
                                    required: [name, value]
                                    type: object
                                  type: array
                                path: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                                scheme: {type: string}
                              required: [port]
                              type: object
                            initialDelaySeconds: {format: int32, type: integer}
                            periodSeconds: {format: int32, type: integer}
                            successThreshold: {format: int32, type: integer}
                            tcpSocket:
                              properties:
                                host: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                              required: [port]
                              type: object
                            terminationGracePeriodSeconds: {format: int64, type: integer}
                            timeoutSeconds: {format: int32, type: integer}
                          type: object
                        resizePolicy:
                          items:
                            properties:
                              resourceName: {type: string}
                              restartPolicy: {type: string}
                            required: [resourceName, restartPolicy]
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        resources:
                          properties:
                            claims:
                              items:
                                properties:
                                  name: {type: string}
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
                        securityContext:
                          properties:
                            allowPrivilegeEscalation: {type: boolean}
                            capabilities:
                              properties:
                                add:
                                  items: {type: string}
                                  type: array
                                drop:
                                  items: {type: string}
                                  type: array
                              type: object
                            privileged: {type: boolean}
                            procMount: {type: string}
                            readOnlyRootFilesystem: {type: boolean}
                            runAsGroup: {format: int64, type: integer}
                            runAsNonRoot: {type: boolean}
                            runAsUser: {format: int64, type: integer}
                            seLinuxOptions:
                              properties:
                                level: {type: string}
                                role: {type: string}
                                type: {type: string}
                                user: {type: string}
                              type: object
                            seccompProfile:
                              properties:
                                localhostProfile: {type: string}
                                type: {type: string}
                              required: [type]
                              type: object
                            windowsOptions:
                              properties:
                                gmsaCredentialSpec: {type: string}
                                gmsaCredentialSpecName: {type: string}
                                hostProcess: {type: boolean}
                                runAsUserName: {type: string}
                              type: object
                          type: object
                        startupProbe:
                          properties:
                            exec:
                              properties:
                                command:
                                  items: {type: string}
                                  type: array
                              type: object
                            failureThreshold: {format: int32, type: integer}
                            grpc:
                              properties:
                                port: {format: int32, type: integer}
                                service: {type: string}
                              required: [port]
                              type: object
                            httpGet:
                              properties:
                                host: {type: string}
                                httpHeaders:
                                  items:
                                    properties:
                                      name: {type: string}
                                      value: {type: string}
                                    required: [name, value]
                                    type: object
                                  type: array
                                path: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                                scheme: {type: string}
                              required: [port]
                              type: object
                            initialDelaySeconds: {format: int32, type: integer}
                            periodSeconds: {format: int32, type: integer}
                            successThreshold: {format: int32, type: integer}
                            tcpSocket:
                              properties:
                                host: {type: string}
                                port:
                                  anyOf:
                                  - {type: integer}
                                  - {type: string}
                                  x-kubernetes-int-or-string: true
                              required: [port]
                              type: object
                            terminationGracePeriodSeconds: {format: int64, type: integer}
                            timeoutSeconds: {format: int32, type: integer}
                          type: object
                        stdin: {type: boolean}
                        stdinOnce: {type: boolean}
                        terminationMessagePath: {type: string}
                        terminationMessagePolicy: {type: string}
                        tty: {type: boolean}
                        volumeDevices:
                          items:
                            properties:
                              devicePath: {type: string}
                              name: {type: string}
                            required: [devicePath, name]
                            type: object
                          type: array
                        volumeMounts:
                          items:
                            properties:
                              mountPath: {type: string}
                              mountPropagation: {type: string}
                              name: {type: string}
                              readOnly: {type: boolean}
                              subPath: {type: string}
                              subPathExpr: {type: string}
                            required: [mountPath, name]
                            type: object
                          type: array
                        workingDir: {type: string}
                      required: [name]
                      type: object
                    type: array
                  nodeName: {type: string}
                  nodeSelector:
                    additionalProperties: {type: string}
                    type: object
                    x-kubernetes-map-type: atomic
                  os:
                    properties:
                      name: {type: string}
                    required: [name]
                    type: object
                  overhead:
                    additionalProperties:
                      anyOf:
                      - {type: integer}
                      - {type: string}
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    type: object
                  preemptionPolicy: {type: string}
                  priority: {format: int32, type: integer}
                  priorityClassName: {type: string}
                  readinessGates:
                    items:
                      properties:
                        conditionType: {type: string}
                      required: [conditionType]
                      type: object
                    type: array
                  replicas: {format: int32, type: integer}
                  resourceClaims:
                    items:
                      properties:
                        name: {type: string}
                        source:
                          properties:
                            resourceClaimName: {type: string}
                            resourceClaimTemplateName: {type: string}
                          type: object
                      required: [name]
                      type: object
                    type: array
                    x-kubernetes-list-map-keys: [name]
                    x-kubernetes-list-type: map
                  restartPolicy: {type: string}
                  runtimeClassName: {type: string}
                  schedulerName: {type: string}
                  schedulingGates:
                    items:
                      properties:
                        name: {type: string}
                      required: [name]
                      type: object
                    type: array
                    x-kubernetes-list-map-keys: [name]
                    x-kubernetes-list-type: map
                  securityContext:
                    properties:
                      fsGroup: {format: int64, type: integer}
                      fsGroupChangePolicy: {type: string}
                      runAsGroup: {format: int64, type: integer}
                      runAsNonRoot: {type: boolean}
                      runAsUser: {format: int64, type: integer}
                      seLinuxOptions:
                        properties:
                          level: {type: string}
                          role: {type: string}
                          type: {type: string}
                          user: {type: string}
                        type: object
                      seccompProfile:
                        properties:
                          localhostProfile: {type: string}
                          type: {type: string}
                        required: [type]
                        type: object
                      supplementalGroups:
                        items: {format: int64, type: integer}
                        type: array
                      sysctls:
                        items:
                          properties:
                            name: {type: string}
                            value: {type: string}
                          required: [name, value]
                          type: object
                        type: array
                      windowsOptions:
                        properties:
                          gmsaCredentialSpec: {type: string}
                          gmsaCredentialSpecName: {type: string}
                          hostProcess: {type: boolean}
                          runAsUserName: {type: string}
                        type: object
                    type: object
                  serviceAccountName: {type: string}
                  setHostnameAsFQDN: {type: boolean}
                  shareProcessNamespace: {type: boolean}
                  subdomain: {type: string}
                  terminationGracePeriodSeconds: {format: int64, type: integer}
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
                  topologySpreadConstraints:
                    items:
                      properties:
                        labelSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key: {type: string}
                                  operator: {type: string}
                                  values:
                                    items: {type: string}
                                    type: array
                                required: [key, operator]
                                type: object
                              type: array
                            matchLabels:
                              additionalProperties: {type: string}
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                        matchLabelKeys:
                          items: {type: string}
                          type: array
                          x-kubernetes-list-type: atomic
                        maxSkew: {format: int32, type: integer}
                        minDomains: {format: int32, type: integer}
                        nodeAffinityPolicy: {type: string}
                        nodeTaintsPolicy: {type: string}
                        topologyKey: {type: string}
                        whenUnsatisfiable: {type: string}
                      required: [maxSkew, topologyKey, whenUnsatisfiable]
                      type: object
                    type: array
                    x-kubernetes-list-map-keys: [topologyKey, whenUnsatisfiable]
                    x-kubernetes-list-type: map
                  volumes:
                    items:
                      properties:
                        awsElasticBlockStore:
                          properties:
                            fsType: {type: string}
                            partition: {format: int32, type: integer}
                            readOnly: {type: boolean}
                            volumeID: {type: string}
                          required: [volumeID]
                          type: object
                        azureDisk:
                          properties:
                            cachingMode: {type: string}
                            diskName: {type: string}
                            diskURI: {type: string}
                            fsType: {type: string}
                            kind: {type: string}
                            readOnly: {type: boolean}
                          required: [diskName, diskURI]
                          type: object
                        azureFile:
                          properties:
                            readOnly: {type: boolean}
                            secretName: {type: string}
                            shareName: {type: string}
                          required: [secretName, shareName]
                          type: object
                        cephfs:
                          properties:
                            monitors:
                              items: {type: string}
                              type: array
                            path: {type: string}
                            readOnly: {type: boolean}
                            secretFile: {type: string}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            user: {type: string}
                          required: [monitors]
                          type: object
                        cinder:
                          properties:
                            fsType: {type: string}
                            readOnly: {type: boolean}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            volumeID: {type: string}
                          required: [volumeID]
                          type: object
                        configMap:
                          properties:
                            defaultMode: {format: int32, type: integer}
                            items:
                              items:
                                properties:
                                  key: {type: string}
                                  mode: {format: int32, type: integer}
                                  path: {type: string}
                                required: [key, path]
                                type: object
                              type: array
                            name: {type: string}
                            optional: {type: boolean}
                          type: object
                          x-kubernetes-map-type: atomic
                        csi:
                          properties:
                            driver: {type: string}
                            fsType: {type: string}
                            nodePublishSecretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            readOnly: {type: boolean}
                            volumeAttributes:
                              additionalProperties: {type: string}
                              type: object
                          required: [driver]
                          type: object
                        downwardAPI:
                          properties:
                            defaultMode: {format: int32, type: integer}
                            items:
                              items:
                                properties:
                                  fieldRef:
                                    properties:
                                      apiVersion: {type: string}
                                      fieldPath: {type: string}
                                    required: [fieldPath]
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  mode: {format: int32, type: integer}
                                  path: {type: string}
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
                                required: [path]
                                type: object
                              type: array
                          type: object
                        emptyDir:
                          properties:
                            medium: {type: string}
                            sizeLimit:
                              anyOf:
                              - {type: integer}
                              - {type: string}
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                          type: object
                        ephemeral:
                          properties:
                            volumeClaimTemplate:
                              properties:
                                metadata: {type: object}
                                spec:
                                  properties:
                                    accessModes:
                                      items: {type: string}
                                      type: array
                                    dataSource:
                                      properties:
                                        apiGroup: {type: string}
                                        kind: {type: string}
                                        name: {type: string}
                                      required: [kind, name]
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    dataSourceRef:
                                      properties:
                                        apiGroup: {type: string}
                                        kind: {type: string}
                                        name: {type: string}
                                        namespace: {type: string}
                                      required: [kind, name]
                                      type: object
                                    resources:
                                      properties:
                                        claims:
                                          items:
                                            properties:
                                              name: {type: string}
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
                                    selector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key: {type: string}
                                              operator: {type: string}
                                              values:
                                                items: {type: string}
                                                type: array
                                            required: [key, operator]
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties: {type: string}
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    storageClassName: {type: string}
                                    volumeMode: {type: string}
                                    volumeName: {type: string}
                                  type: object
                              required: [spec]
                              type: object
                          type: object
                        fc:
                          properties:
                            fsType: {type: string}
                            lun: {format: int32, type: integer}
                            readOnly: {type: boolean}
                            targetWWNs:
                              items: {type: string}
                              type: array
                            wwids:
                              items: {type: string}
                              type: array
                          type: object
                        flexVolume:
                          properties:
                            driver: {type: string}
                            fsType: {type: string}
                            options:
                              additionalProperties: {type: string}
                              type: object
                            readOnly: {type: boolean}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                          required: [driver]
                          type: object
                        flocker:
                          properties:
                            datasetName: {type: string}
                            datasetUUID: {type: string}
                          type: object
                        gcePersistentDisk:
                          properties:
                            fsType: {type: string}
                            partition: {format: int32, type: integer}
                            pdName: {type: string}
                            readOnly: {type: boolean}
                          required: [pdName]
                          type: object
                        gitRepo:
                          properties:
                            directory: {type: string}
                            repository: {type: string}
                            revision: {type: string}
                          required: [repository]
                          type: object
                        glusterfs:
                          properties:
                            endpoints: {type: string}
                            path: {type: string}
                            readOnly: {type: boolean}
                          required: [endpoints, path]
                          type: object
                        hostPath:
                          properties:
                            path: {type: string}
                            type: {type: string}
                          required: [path]
                          type: object
                        iscsi:
                          properties:
                            chapAuthDiscovery: {type: boolean}
                            chapAuthSession: {type: boolean}
                            fsType: {type: string}
                            initiatorName: {type: string}
                            iqn: {type: string}
                            iscsiInterface: {type: string}
                            lun: {format: int32, type: integer}
                            portals:
                              items: {type: string}
                              type: array
                            readOnly: {type: boolean}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            targetPortal: {type: string}
                          required: [iqn, lun, targetPortal]
                          type: object
                        name: {type: string}
                        nfs:
                          properties:
                            path: {type: string}
                            readOnly: {type: boolean}
                            server: {type: string}
                          required: [path, server]
                          type: object
                        persistentVolumeClaim:
                          properties:
                            claimName: {type: string}
                            readOnly: {type: boolean}
                          required: [claimName]
                          type: object
                        photonPersistentDisk:
                          properties:
                            fsType: {type: string}
                            pdID: {type: string}
                          required: [pdID]
                          type: object
                        portworxVolume:
                          properties:
                            fsType: {type: string}
                            readOnly: {type: boolean}
                            volumeID: {type: string}
                          required: [volumeID]
                          type: object
                        projected:
                          properties:
                            defaultMode: {format: int32, type: integer}
                            sources:
                              items:
                                properties:
                                  configMap:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            key: {type: string}
                                            mode: {format: int32, type: integer}
                                            path: {type: string}
                                          required: [key, path]
                                          type: object
                                        type: array
                                      name: {type: string}
                                      optional: {type: boolean}
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  downwardAPI:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            fieldRef:
                                              properties:
                                                apiVersion: {type: string}
                                                fieldPath: {type: string}
                                              required: [fieldPath]
                                              type: object
                                              x-kubernetes-map-type: atomic
                                            mode: {format: int32, type: integer}
                                            path: {type: string}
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
                                          required: [path]
                                          type: object
                                        type: array
                                    type: object
                                  secret:
                                    properties:
                                      items:
                                        items:
                                          properties:
                                            key: {type: string}
                                            mode: {format: int32, type: integer}
                                            path: {type: string}
                                          required: [key, path]
                                          type: object
                                        type: array
                                      name: {type: string}
                                      optional: {type: boolean}
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  serviceAccountToken:
                                    properties:
                                      audience: {type: string}
                                      expirationSeconds: {format: int64, type: integer}
                                      path: {type: string}
                                    required: [path]
                                    type: object
                                type: object
                              type: array
                          type: object
                        quobyte:
                          properties:
                            group: {type: string}
                            readOnly: {type: boolean}
                            registry: {type: string}
                            tenant: {type: string}
                            user: {type: string}
                            volume: {type: string}
                          required: [registry, volume]
                          type: object
                        rbd:
                          properties:
                            fsType: {type: string}
                            image: {type: string}
                            keyring: {type: string}
                            monitors:
                              items: {type: string}
                              type: array
                            pool: {type: string}
                            readOnly: {type: boolean}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            user: {type: string}
                          required: [image, monitors]
                          type: object
                        scaleIO:
                          properties:
                            fsType: {type: string}
                            gateway: {type: string}
                            protectionDomain: {type: string}
                            readOnly: {type: boolean}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            sslEnabled: {type: boolean}
                            storageMode: {type: string}
                            storagePool: {type: string}
                            system: {type: string}
                            volumeName: {type: string}
                          required: [gateway, secretRef, system]
                          type: object
                        secret:
                          properties:
                            defaultMode: {format: int32, type: integer}
                            items:
                              items:
                                properties:
                                  key: {type: string}
                                  mode: {format: int32, type: integer}
                                  path: {type: string}
                                required: [key, path]
                                type: object
                              type: array
                            optional: {type: boolean}
                            secretName: {type: string}
                          type: object
                        storageos:
                          properties:
                            fsType: {type: string}
                            readOnly: {type: boolean}
                            secretRef:
                              properties:
                                name: {type: string}
                              type: object
                              x-kubernetes-map-type: atomic
                            volumeName: {type: string}
                            volumeNamespace: {type: string}
                          type: object
                        vsphereVolume:
                          properties:
                            fsType: {type: string}
                            storagePolicyID: {type: string}
                            storagePolicyName: {type: string}
                            volumePath: {type: string}
                          required: [volumePath]
                          type: object
                      required: [name]
                      type: object
                    type: array
                type: object
              resources:
                properties:
                  configMaps:
                    items:
                      properties:
                        configMap:
                          properties:
                            name: {type: string}
                          type: object
                          x-kubernetes-map-type: atomic
                        workflowPath: {type: string}
                      required: [configMap]
                      type: object
                    type: array
                type: object
              sink:
                properties:
                  CACerts: {type: string}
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
            required: [flow]
            type: object
          status:
            properties:
              address:
                properties:
                  CACerts: {type: string}
                  name: {type: string}
                  url: {type: string}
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
              endpoint: {type: string}
              lastTimeRecoverAttempt: {format: date-time, type: string}
              observedGeneration: {format: int64, type: integer}
              recoverFailureAttempts: {type: integer}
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
        type: object
    served: true
    storage: true
    subresources:
      status: {}
