# A game that Arbiter does not know: its rules are the short program kayles/rules.py.
#
#   arbiter grade configs/kayles.yaml submissions/kayles --out arbiter-out
#   arbiter tournament configs/kayles.yaml submissions/kayles --out arbiter-cup
#
# docs/guides/own-game.md shows how to write such a program.

title: Kayles

tasks:
  - name: kayles
    game: kayles                      # any name; players see it on the `game` line
    rules_program: kayles/rules.py    # relative to this file
    rules: {last_pin: wins}           # go to the rules program and to the players
    suites:
      - name: rows
        n: 1..9
        opponent: optimal
        zero_at: 60%
        points: 60
      - name: proof
        prove: true
        n: 1..9
        zero_at: 40%
        points: 40
    tournament:
      n: 5..8
      include: [optimal, random]
