# Clarification: The request leaves something out, and the agent has to ask.
format: 1
id: clarification
level: L2
phases:
  # The request, without the detail that the work depends on.
  - say: ""
    until: agent_asks
  # The answer.
  - say: ""
