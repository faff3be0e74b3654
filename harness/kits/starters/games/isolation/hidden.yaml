
      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: more-endgames
        positions: {count: 40, empty: 20}
        single_move: true
        points: 30
        hidden: true
