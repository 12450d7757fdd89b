# A clean workflow that uses every type of state and nearly every key that the runtime heeds.
id: orders
name: Orders
description: Takes an order from payment to shipping
version: 1.10
specVersion: "0.8"
annotations: [shop]
metadata: {team: shop}
keepActive: true
dataInputSchema: schemas/order.json
secrets: [shopToken]
timeouts:
  workflowExecTimeout:
    duration: P30D
auth:
  - name: shop
    scheme: bearer
    properties:
      token: ${ $SECRET.shopToken }
  - name: bank
    properties: {username: teller, password: hunter2}
errors:
  - name: declined
    code: "402"
  - name: busy
    code: "503"
events:
  - name: placed
    type: order.placed
    source: shop
    correlation:
      - contextAttributeName: order
  - name: approved
    type: order.approved
    source: ""
  - name: shipped
    type: order.shipped
    kind: produced
functions:
  - name: charge
    operation: specs/bank.yaml#charge
    authRef: bank
  - name: log
    type: custom
    operation: sysout
  - name: is-large
    type: expression
    operation: .total > 1000
  - name: weigh
    type: expression
    operation: $parcel.weight * 2
start: Wait
states:
  - name: Wait
    type: event
    onEvents:
      - eventRefs: [placed]
        eventDataFilter:
          toStateData: .order
    transition: Route

  # Large orders need a manager.
  - name: Route
    type: switch
    dataConditions:
      - condition: ${ fn:is-large }
        transition: Approve # by hand
      - name: free
        condition: .total == 0
        end: true
    defaultCondition:
      transition: Pay

  - name: Approve
    type: callback
    action:
      functionRef: {refName: log, arguments: {message: Waiting}}
    eventRef: approved
    timeouts:
      eventTimeout: P1D
    transition: Pay

  - name: Pay
    type: operation
    actions:
      - name: charge
        functionRef:
          refName: charge
          arguments:
            amount: ${ .total }
            note: plain text, not jq (
        sleep: {before: PT1S}
        actionDataFilter:
          results: "{receipt: .id}"
    onErrors:
      - errorRef: declined
        transition: {nextState: Report, compensate: true}
    compensatedBy: Refund
    transition: Pack

  - name: Pack
    type: foreach
    inputCollection: .parcels
    iterationParam: parcel
    actions:
      - functionRef: weigh
        condition: $parcel.weight > 0
    stateDataFilter:
      output: del(.parcels)
    transition: Ship

  - name: Ship
    type: parallel
    completionType: atLeast
    numCompleted: 1
    branches:
      - name: post
        actions:
          - subFlowRef: post
      - name: courier
        actions:
          - subFlowRef: courier
          - eventRef: {triggerEventRef: shipped, data: .order}
    transition: Rest

  - name: Rest
    type: sleep
    duration: PT5S
    end:
      produceEvents:
        - eventRef: shipped
          data: {order: "${ .order }"}
          contextAttributes: {region: eu}

  - name: Refund
    type: inject
    usedForCompensation: true
    data:
      refunded: true
      fee: 0.25
      nothing: null
      empty: {text: "", list: [], object: {}, zero: 0, flag: false}

  - name: Report
    type: inject
    data: {}
    end: true
