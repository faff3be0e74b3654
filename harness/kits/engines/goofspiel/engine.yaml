# The task says how many seats there are.
engine_limits: {time: 10s}
