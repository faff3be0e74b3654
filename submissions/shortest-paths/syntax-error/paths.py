# expect: wrong_answer
def distance(roads, start, goal)
    return 0
