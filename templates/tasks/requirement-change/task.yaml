# Requirement change: The user wants something else once the agent has begun.
format: 1
id: requirement-change
level: L2
phases:
  # The first request.
  - say: ""
    until: {step_count: 4}
  # What is wanted after all.
  - say: ""
