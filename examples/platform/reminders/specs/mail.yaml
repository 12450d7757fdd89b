openapi: 3.0.3
info:
  title: Mail
  version: "1.0"
paths:
  /reminders:
    post:
      operationId: sendMail
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                to: { type: string }
      responses:
        "202":
          description: The mail is on its way.
