# The staff's config: keep it from students.
#
#   arbiter verify assignment.yaml samples
#   arbiter grade assignment.yaml SUBMISSIONS --out results
#
# After any change to this file, the statement or the starters, write the hand-out again:
#
#   arbiter kit assignment.yaml students

statement: statement.md
starters: starters

# All that grading leaves to chance is drawn from this, so students cannot practise on the same games.
secret: "@SECRET@"

