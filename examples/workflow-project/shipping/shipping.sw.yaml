id: shipping
version: "1.0"
specVersion: "0.8"
name: Shipping
description: Books a parcel with the carrier, and cancels the booking if nobody picks it up.
dataInputSchema: schemas/parcel.json
start: Book
functions:
  - name: bookParcel
    operation: specs/carrier.yaml#bookParcel
  - name: cancelParcel
    operation: specs/carrier.yaml#cancelParcel
events:
  - name: pickedUp
    type: parcel.picked-up
    source: carrier
errors:
  - name: carrierUnavailable
    code: "503"
states:
  - name: Book
    type: operation
    actions:
      - name: book
        functionRef:
          refName: bookParcel
          arguments:
            parcel: "${ {address, weightInGrams} }"
    onErrors:
      - errorRef: carrierUnavailable
        transition: Wait
    transition: AwaitPickup
  - name: Wait
    type: sleep
    duration: PT5M
    transition: Book
  - name: AwaitPickup
    type: switch
    eventConditions:
      - eventRef: pickedUp
        eventDataFilter:
          toStateData: ${ .pickup }
        end: true
    timeouts:
      eventTimeout: P2D
    defaultCondition:
      transition: Cancel
  - name: Cancel
    type: operation
    actions:
      - name: cancel
        functionRef:
          refName: cancelParcel
          arguments:
            trackingNumber: ${ .trackingNumber }
    end: true
