id: shipping
version: "1.0"
specVersion: "0.8"
name: Shipping
description: Books a parcel with the carrier.
dataInputSchema: schemas/parcel.json
start: Book
functions:
  - name: bookParcel
    operation: specs/carrier.yaml#bookParcel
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
            address: ${ .address }
            weightInGrams: ${ .weightInGrams }
    onErrors:
      - errorRef: carrierUnavailable
        transition: Wait
    end: true
  - name: Wait
    type: sleep
    duration: PT5M
    transition: Book
