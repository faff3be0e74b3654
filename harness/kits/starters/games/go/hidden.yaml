
      # Students see nothing of this in `check`, nor in their feedback until `arbiter report --release`.
      - name: against-search
        seat: both
        opponent: greedy
        expect: draw
        points: 30
        hidden: true
