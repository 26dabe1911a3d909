# Blank: An empty desktop and one message.
format: 1
id: blank
level: L1
phases:
  - say: ""
