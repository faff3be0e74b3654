"""The Go Text Protocol. The engine hears the moves, and keeps a board of its own."""

import arbiter

engine = arbiter.Program()


def ask(request: str) -> str:
    engine.send(request)
    answer = engine.read()
    if not answer.startswith("="):
        arbiter.reject(f"{answer!r} in answer to {request!r}")
    return answer[1:].strip().lower()


for game in arbiter.games():
    is_othello = game.name == "othello"
    size = int(game.rules.get("size") or game.rules["rows"])
    if game.rules.get("columns", str(size)) != str(size):
        raise arbiter.Misfit("the Go Text Protocol needs a square board")
    # Othello's rows count from the top. Go's count from the bottom, and its columns skip i.
    letters = "abcdefghijklmnopqrstuvwxyz".replace("" if is_othello else "i", "")
    names = {(row, column): f"{letters[column]}{row + 1 if is_othello else size - row}"
             for row in range(size) for column in range(size)}
    squares = {name: square for square, name in names.items()}
    for request in [f"boardsize {size}", "clear_board"] + [f"komi {game.rules.get('komi')}"] * (
        game.name == "go"
    ):
        ask(request)
    made = 0
    for number, turn in enumerate(game):
        # The engine has already played its own last move.
        for move in turn.played[number > 0:]:
            square = turn.square(move)
            if square or not is_othello:
                ask(f"play {'bw'[made % 2]} {names[square] if square else 'pass'}")
            made += 1
        vertex = "pass" if is_othello and turn.legal == ["pass"] else ask(f"genmove {'bw'[made % 2]}")
        made += 1
        if vertex == "resign":
            turn.answer(vertex)
        elif vertex in squares or vertex == "pass":
            turn.answer_square(squares.get(vertex))
        else:
            arbiter.reject(f"{vertex!r}, not a point of the board")
