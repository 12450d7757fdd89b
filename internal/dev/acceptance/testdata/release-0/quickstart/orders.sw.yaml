id: orders
version: "1.0"
specVersion: "0.8"
name: Orders
description: Accepts small orders and holds large ones for review.
start: Total
functions:
  - name: sumItems
    type: expression
    operation: "{total: ([.items[] | .price * .quantity] | add)}"
states:
  - name: Total
    type: operation
    actions:
      - name: sum
        functionRef: sumItems
    transition: Decide
  - name: Decide
    type: switch
    dataConditions:
      - condition: ${ .total > 1000 }
        transition: Hold
    defaultCondition:
      transition: Accept
  - name: Hold
    type: inject
    data:
      status: held
    end: true
  - name: Accept
    type: inject
    data:
      status: accepted
    end: true
