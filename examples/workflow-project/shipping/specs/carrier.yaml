openapi: 3.0.3
info:
  title: Carrier
  version: "1.0"
security:
  - token: []
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
paths:
  /parcels:
    post:
      operationId: bookParcel
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                parcel:
                  type: object
                  properties:
                    address: { type: string }
                    weightInGrams: { type: integer }
      responses:
        "201":
          description: The parcel is booked.
          content:
            application/json:
              schema:
                type: object
                properties:
                  trackingNumber: { type: string }
  /parcels/{trackingNumber}:
    delete:
      operationId: cancelParcel
      parameters:
        - name: trackingNumber
          in: path
          required: true
          schema: { type: string }
      responses:
        "200":
          description: The booking is cancelled.
          content:
            application/json:
              schema:
                type: object
                properties:
                  cancelled: { type: boolean }
