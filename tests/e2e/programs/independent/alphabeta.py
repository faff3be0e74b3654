import math
import sys

def has_won(state, symbol):
    for k in range(3):
        if all(state[3 * k + j] == symbol for j in range(3)):
            return True
        if all(state[3 * j + k] == symbol for j in range(3)):
            return True
    return state[0::4] == symbol * 3 or state[2:7:2] == symbol * 3

def successors(state, symbol):
    for pos, cell in enumerate(state):
        if cell == ".":
            yield pos, state[:pos] + symbol + state[pos + 1:]

def max_value(state, us, them, alpha, beta):
    if has_won(state, them):
        return -1, None
    if state.count(".") == 0:
        return 0, None
    value = -math.inf
    action = None
    for pos, child in successors(state, us):
        reply = min_value(child, us, them, alpha, beta)
        if reply > value:
            value, action = reply, pos
        if value >= beta:
            break
        alpha = max(alpha, value)
    return value, action

def min_value(state, us, them, alpha, beta):
    if has_won(state, us):
        return 1
    if state.count(".") == 0:
        return 0
    value = math.inf
    for pos, child in successors(state, them):
        value = min(value, max_value(child, us, them, alpha, beta)[0])
        if value <= alpha:
            break
        beta = min(beta, value)
    return value

def main():
    for line in sys.stdin:
        if line.startswith("turn"):
            state, us = line.split()[1:3]
            them = "X" if us == "O" else "O"
            print(1 + max_value(state, us, them, -math.inf, math.inf)[1])
            sys.stdout.flush()

main()
