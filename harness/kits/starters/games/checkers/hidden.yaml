
      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: against-search
        seat: both
        opponent: minimax:2
        expect: draw
        points: 30
        hidden: true
