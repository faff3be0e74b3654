seats: 1
engine_limits: {time: 60s, memory: 2GiB}
