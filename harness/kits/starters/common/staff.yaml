# The staff's config: keep it from students.
#
#   arbiter verify assignment.yaml samples
#   arbiter grade assignment.yaml SUBMISSIONS --out results
#
# students/assignment.yaml is this file without its secret and its hidden suites. When you change the rules,
# the limits or a visible suite, change them there and in students/statement.md too.

# Whatever a hidden suite leaves to chance is drawn from this.
secret: "@SECRET@"

