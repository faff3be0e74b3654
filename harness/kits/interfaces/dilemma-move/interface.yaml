course: the dilemma's move function
plays: the dilemma-move framework plays only prisoners-dilemma
games:
  prisoners-dilemma:
function: move
looks_for: the Python function {function}(my_history, their_history, my_score, their_score)
defines: ['^def {function}\([^,)]*,[^,)]*,[^,)]*,']
cannot: [search]
setup: 2s
