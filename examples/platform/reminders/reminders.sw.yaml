id: reminders
version: "1.0"
specVersion: "0.8"
name: Reminders
description: Reminds a customer of their basket after a day.
start: Wait
functions:
  - name: sendMail
    operation: specs/mail.yaml#sendMail
states:
  - name: Wait
    type: sleep
    duration: PT24H
    transition: Remind
  - name: Remind
    type: operation
    actions:
      - name: remind
        functionRef:
          refName: sendMail
          arguments:
            to: ${ .email }
    end: true
