
    # The server's ladder is practice for this. It is played when the grades are published.
    tournament:
      format: round-robin
      openings: 5
      include: [random, "minimax:4"]
